/** The commands. Each reads its options, calls the package that does the work, and prints. */
@NullMarked
package dev.caucus.cli;

import org.jspecify.annotations.NullMarked;
