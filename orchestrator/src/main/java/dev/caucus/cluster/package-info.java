/** Starts, finds, observes and breaks clusters of real processes. */
@NullMarked
package dev.caucus.cluster;

import org.jspecify.annotations.NullMarked;
