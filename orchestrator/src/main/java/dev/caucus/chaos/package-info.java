/** Breaks a running cluster under lock load, and judges it from outside. */
@NullMarked
package dev.caucus.chaos;

import org.jspecify.annotations.NullMarked;
