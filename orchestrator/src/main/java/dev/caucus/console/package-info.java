/** What a command prints, for people or as JSON, and how it fails. */
@NullMarked
package dev.caucus.console;

import org.jspecify.annotations.NullMarked;
