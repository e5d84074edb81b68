/** Compiles an algorithm that a user has written, so that every host can run it. */
@NullMarked
package dev.caucus.usercode;

import org.jspecify.annotations.NullMarked;
