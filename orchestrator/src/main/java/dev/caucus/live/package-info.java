/** Conducts a run on a cluster's real processes, and reports what they say. */
@NullMarked
package dev.caucus.live;

import org.jspecify.annotations.NullMarked;
