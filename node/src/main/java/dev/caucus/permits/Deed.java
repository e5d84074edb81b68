package dev.caucus.permits;

import dev.caucus.machine.NodeId;

/** What a simulated client announces of itself, for the judge. */
sealed interface Deed {
  /** It has sent its request to that node. */
  record Asks(NodeId node, String lock, int permits, boolean noWait) implements Deed {}

  /** It has begun to hold, or its lease has been extended. The deadline is on its own clock. */
  record Holds(String lock, int permits, int slot, long fence, long deadlineNanos)
      implements Deed {}

  /** It neither holds nor waits any more. */
  record Leaves(Ending ending) implements Deed {}

  /** How an errand ended. */
  enum Ending {
    DONE,
    GAVE_UP,
    BUSY,
    OTHER_PERMITS,
    TURNED_AWAY,
    LOST
  }
}
