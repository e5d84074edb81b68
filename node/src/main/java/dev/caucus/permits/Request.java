package dev.caucus.permits;

/**
 * What clients and operators ask of a node, as inputs to its machine.
 *
 * <p>A session is one client connection, under a number that is never used again. Its requests, and
 * the {@link Answer}s to them, must arrive in order and without gaps; a connection that cannot keep
 * to that must be closed. A stamp is the client's own clock at the moment it sent the request.
 */
public sealed interface Request {
  /**
   * Asks for one of a lock's permits, and renews the session too.
   *
   * @param handle names this request and its permit; not used twice in a session
   * @param permits the lock's K
   * @param noWait be refused, and not queued, if all K are held
   * @param owner who asks, for listings and events
   */
  record Acquire(
      long session, long handle, String lock, int permits, long stamp, boolean noWait, String owner)
      implements Request {}

  /** Due every tick while the session holds or waits. One silent for a lease loses everything. */
  record Renew(long session, long stamp) implements Request {}

  /** Gives a permit back, a revoked one too, or stops waiting for it. There is no answer. */
  record Release(long session, long handle) implements Request {}

  /** The connection has ended. Its waiters go now, and its permits at the last deadline given. */
  record Disconnect(long session) implements Request {}

  /** Takes a permit from its holder on this node. It passes on at its deadline or its release. */
  record Revoke(String lock, int slot) implements Request {
    public static final int EVERY_SLOT = -1;
  }

  /** Hands leadership over, sends waiters away and grants nothing new; or undoes that. */
  record Drain(boolean draining) implements Request {}
}
