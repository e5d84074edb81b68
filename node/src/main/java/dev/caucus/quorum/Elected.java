package dev.caucus.quorum;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Noteworthy;
import org.jspecify.annotations.Nullable;

/**
 * Announced by the winner of an election, and by nobody else.
 *
 * @param previous the leader before it, if the winner has heard one since it booted
 * @param failoverNanos the time since the winner last heard that leader, or 0
 */
public record Elected(NodeId leader, long term, @Nullable NodeId previous, long failoverNanos)
    implements Noteworthy {
  @Override
  public String kind() {
    return "election";
  }

  @Override
  public String sentence() {
    String won = "Node " + leader + " leads in term " + term;
    if (previous == null) {
      return won + ".";
    }
    String gap = LeaseTiming.inWords(failoverNanos);
    return won + ", " + gap + " after it last heard leader " + previous + ".";
  }
}
