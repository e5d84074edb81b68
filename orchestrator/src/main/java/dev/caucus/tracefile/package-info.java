/** Traces as files and as text: writing, reading, explaining and exporting them. */
@NullMarked
package dev.caucus.tracefile;

import org.jspecify.annotations.NullMarked;
