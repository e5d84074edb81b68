/**
 * What an algorithm is written against: a {@link dev.caucus.machine.Machine} for each process, and
 * one {@link dev.caucus.machine.Algorithm} that describes the whole.
 */
@NullMarked
package dev.caucus.machine;

import org.jspecify.annotations.NullMarked;
