package dev.caucus.client;

/** A permit cannot be had. The message is a sentence with the cause and the remedy. */
public final class LockException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What stood in the way. */
  public enum Reason {
    /** All permits are held. {@link ClusterLock#tryAcquire()} returns nothing instead. */
    BUSY,
    /** The lock is in use with another number of permits. */
    OTHER_PERMITS,
    /** The node will never serve this name or this number of permits. */
    INVALID,
    /** The node has too many locks in use, or too many waiters. */
    LIMIT,
    /** No node that can grant was found, and the call would not wait for one. */
    UNAVAILABLE,
    /** The client has been closed. */
    CLOSED
  }

  private final Reason reason;

  LockException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** What a future failed with, now with the stack of the thread that waited for it. */
  static LockException rethrown(Exception wrapper) {
    if (wrapper.getCause() instanceof LockException cause) {
      return new LockException(cause.reason, String.valueOf(cause.getMessage()));
    }
    throw new IllegalStateException(wrapper);
  }

  public Reason reason() {
    return reason;
  }
}
