/** The steps of a run, in the one form that every host records them in. */
@NullMarked
package dev.caucus.trace;

import org.jspecify.annotations.NullMarked;
