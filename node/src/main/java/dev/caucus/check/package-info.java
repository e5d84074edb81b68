/**
 * The host that delivers events in every possible order, and finds the shortest run that goes
 * wrong.
 */
@NullMarked
package dev.caucus.check;

import org.jspecify.annotations.NullMarked;
