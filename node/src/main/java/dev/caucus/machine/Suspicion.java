package dev.caucus.machine;

import java.util.List;

/**
 * The failure detector has given up on the watched peer.
 *
 * @param crashed the processes that the host knows to be down, as by a closed connection; it may
 *     know of none
 */
public record Suspicion(NodeId peer, Cause cause, List<NodeId> crashed) {
  /** What the detector saw. */
  public enum Cause {
    CLOSED("its connection closed"),
    SILENT("it stopped answering"),
    NOT_LEADING("it says that it does not lead");

    private final String reason;

    Cause(String reason) {
      this.reason = reason;
    }

    public String reason() {
      return reason;
    }
  }
}
