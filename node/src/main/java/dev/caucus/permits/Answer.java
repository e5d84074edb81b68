package dev.caucus.permits;

/**
 * What a node tells a session, as announcements of its machine. A grant or a renewal extends every
 * permit of the session that has not been reported lost; see {@link ClientLease}.
 */
public sealed interface Answer {
  long session();

  /** The session's permits are good for {@code leftNanos} from the client's {@code stamp}. */
  record Granted(long session, long handle, int slot, long fence, long stamp, long leftNanos)
      implements Answer {}

  /**
   * Answers each renewal, and also a request that has to wait at a node that is not serving.
   *
   * @param serving false if the node cannot grant for now, so that waiters had better move
   */
  record Renewed(long session, long stamp, long leftNanos, boolean serving) implements Answer {}

  /** The request is over, and was never granted. */
  record Refused(long session, long handle, Refusal reason, String sentence) implements Answer {}

  /** The permit is renewed no more. Its holder stops by the deadline it had, and then releases. */
  record Lost(long session, long handle, Loss reason, String sentence) implements Answer {}

  /** Why a request was refused. */
  enum Refusal {
    /** All permits are held, and the request would not wait. */
    BUSY,
    /** The lock is in use with another K. */
    OTHER_PERMITS,
    /** A name, a K or a handle that can never be served. */
    INVALID,
    /** The node has too many locks in use, or too many waiters. */
    LIMIT,
    NOT_A_VOTER,
    DRAINING,
    /** The node is not serving, and the request would not wait. */
    UNAVAILABLE,
    /** The session was silent for a lease while it waited. */
    SILENT;

    /** Whether the client should simply ask again, at another node if it has one. */
    public boolean isTransient() {
      return this == NOT_A_VOTER || this == DRAINING || this == UNAVAILABLE || this == SILENT;
    }
  }

  /** Why a permit was lost. */
  enum Loss {
    REVOKED("an operator revoked it"),
    NO_MAJORITY("the node's lease from the majority ran out"),
    NOT_RENEWED("the client did not renew it in time"),
    DISCONNECTED("the client's connection ended without a release");

    private final String cause;

    Loss(String cause) {
      this.cause = cause;
    }

    public String cause() {
      return cause;
    }
  }
}
