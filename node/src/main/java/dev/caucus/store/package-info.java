/** Files that survive a crash whole, or are known to be damaged. */
@NullMarked
package dev.caucus.store;

import org.jspecify.annotations.NullMarked;
