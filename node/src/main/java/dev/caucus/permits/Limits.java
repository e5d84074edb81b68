package dev.caucus.permits;

/** What one node takes on. A request past any of these is refused. */
public final class Limits {
  public static final int NAME_BYTES = 256;
  public static final int PERMITS = 1_024;
  public static final int LOCKS_IN_USE = 100_000;
  public static final int WAITERS = 10_000;

  /** Permits held and requests waiting, over all locks. */
  public static final int REQUESTS = 250_000;

  public static final int OWNER_CHARACTERS = 1_024;

  private Limits() {}
}
