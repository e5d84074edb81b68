/** Finds an algorithm by its name. */
@NullMarked
package dev.caucus.catalog;

import org.jspecify.annotations.NullMarked;
