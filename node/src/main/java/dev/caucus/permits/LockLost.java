package dev.caucus.permits;

import dev.caucus.machine.Noteworthy;
import dev.caucus.permits.Answer.Loss;
import dev.caucus.topology.Names;

/** A permit has ended other than by its release. */
public record LockLost(String lock, int slot, long fence, String owner, Loss reason)
    implements Noteworthy {
  static final String KIND = "lock-lost";

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public String sentence() {
    return "Client "
        + Names.quote(owner)
        + " lost lock "
        + Names.quote(lock)
        + " (slot "
        + slot
        + ", fence "
        + fence
        + "), because "
        + reason.cause()
        + ".";
  }
}
