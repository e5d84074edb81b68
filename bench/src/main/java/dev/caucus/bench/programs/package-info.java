/** The floors, and the peers that come without a program of their own. */
@NullMarked
package dev.caucus.bench.programs;

import org.jspecify.annotations.NullMarked;
