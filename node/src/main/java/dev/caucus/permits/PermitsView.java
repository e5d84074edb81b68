package dev.caucus.permits;

import dev.caucus.quorum.Standing;

/**
 * What a host may read from a node's permits machine, on that machine's thread and between its
 * events. Reading changes nothing; what has expired by the given reading of the host's clock is
 * left out.
 */
public interface PermitsView {
  Standing standing(long nowNanos);

  Listing listing(long nowNanos);

  /** How many permits this node's clients hold, in constant time. */
  int holderCount();

  /** How many requests wait at this node, in constant time. */
  int waiterCount();
}
