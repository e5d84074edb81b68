package dev.caucus.permits;

import dev.caucus.quorum.LeaseTiming;

/**
 * A session's lease, on the client's own monotonic clock (C5). A client puts a granted permit to
 * use only once the lease {@link #isUsable is usable}, and notes the stretch. The permit is good
 * while the lease {@link #covers} that stretch, so a late renewal never revives it.
 *
 * @param stretch counts the unbroken stretches of the lease
 */
public record ClientLease(long stretch, long deadlineNanos) {
  /** The lease of a new session, which covers nothing. */
  public static ClientLease none(long nowNanos) {
    return new ClientLease(0, nowNanos);
  }

  /** Takes in a grant or a renewal. Time counts from the stamp, however long the answer took. */
  public ClientLease extended(long stamp, long leftNanos, long nowNanos) {
    long offered = stamp + leftNanos;
    if (offered - deadlineNanos <= 0) {
      return this;
    }
    return new ClientLease(leftNanos(nowNanos) > 0 ? stretch : stretch + 1, offered);
  }

  public long leftNanos(long nowNanos) {
    return Math.max(0, deadlineNanos - nowNanos);
  }

  /** Whether enough is left to start work. A grant that aged on its way waits for a renewal. */
  public boolean isUsable(LeaseTiming timing, long nowNanos) {
    return leftNanos(nowNanos) >= timing.lease() / 2;
  }

  public boolean covers(long stretchOfPermit, long nowNanos) {
    return stretch == stretchOfPermit && leftNanos(nowNanos) > 0;
  }
}
