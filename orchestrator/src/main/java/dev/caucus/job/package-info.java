/** Runs a command under a lock, and makes sure that it has ended before the lock passes on. */
@NullMarked
package dev.caucus.job;

import org.jspecify.annotations.NullMarked;
