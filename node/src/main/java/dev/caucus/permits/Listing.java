package dev.caucus.permits;

import java.util.List;

/** One node's holders and waiters. Waiters come in the order in which they asked. */
public record Listing(List<Holder> holders, List<Waiter> waiters) {
  /** One that is {@code leaving} was revoked or has disconnected, and its time is running out. */
  public record Holder(
      String lock,
      int permits,
      int slot,
      long fence,
      String owner,
      long ageNanos,
      boolean leaving) {}

  /** A request that has not been granted yet. */
  public record Waiter(String lock, int permits, String owner, long ageNanos) {}
}
