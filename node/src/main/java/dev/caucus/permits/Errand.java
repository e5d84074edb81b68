package dev.caucus.permits;

import dev.caucus.machine.NodeId;

/**
 * One visit of a simulated client to a lock.
 *
 * @param patienceNanos how long it waits before it gives up; 0 asks not to wait at all
 */
record Errand(NodeId node, String lock, int permits, long patienceNanos, long holdNanos) {
  static final long FOR_EVER = Long.MAX_VALUE / 4;

  boolean noWait() {
    return patienceNanos == 0;
  }
}
