package dev.caucus.client;

import dev.caucus.permits.ClientLease;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One of a lock's permits, which the client renews until it is closed or lost. Any thread may use
 * it. Close it only when the work that it guards has stopped, and also after a loss.
 */
public final class Permit implements AutoCloseable {
  private final Holdings holdings;
  private final String lock;
  private final long handle;
  private final int slot;
  private final long fence;
  private final long stretch;
  private final CompletableFuture<String> loss = new CompletableFuture<>();

  /** The lease as it stood when renewals stopped counting for this permit. */
  private volatile @Nullable ClientLease lastLease;

  private volatile boolean over;
  private volatile boolean closed;

  Permit(Holdings holdings, String lock, long handle, int slot, long fence) {
    this.holdings = holdings;
    this.lock = lock;
    this.handle = handle;
    this.slot = slot;
    this.fence = fence;
    stretch = holdings.lease().stretch();
  }

  public String lock() {
    return lock;
  }

  /** From 0 to K-1. No other holder of the lock has the same. */
  public int slot() {
    return slot;
  }

  /** Higher than that of every earlier grant of this lock and slot. Send it with each write. */
  public long fence() {
    return fence;
  }

  /** The name of the node that granted it. */
  public String node() {
    return holdings.node();
  }

  /** The length of the cluster's lease. {@link #remaining} is never more than this. */
  public Duration lease() {
    return Duration.ofNanos(holdings.timing().lease());
  }

  /**
   * Whether work may go on. It reads this process's own clock, so it is right after a pause too.
   * Once false, it stays false.
   */
  public boolean isValid() {
    return leftNanos() > 0 && lastLease == null;
  }

  /** For how long nobody else can get this slot. After a loss, that is the time left to stop in. */
  public Duration remaining() {
    return Duration.ofNanos(leftNanos());
  }

  /** Why the permit was lost, as a clause, if it was. */
  public Optional<String> loss() {
    return Optional.ofNullable(loss.getNow(null));
  }

  /**
   * Gives the callback the reason, once and on another thread, if the permit is or has been lost.
   * When renewals fail, that is a fifth of a lease before the deadline, unless this JVM is paused.
   */
  public void onLoss(Consumer<String> callback) {
    var unused = loss.thenAccept(reason -> Callbacks.POOL.execute(() -> callback.accept(reason)));
  }

  /**
   * Runs the callback on another thread after each renewal, to feed a watchdog of your own. The
   * renewals that come while it runs share one more call.
   */
  public void onRenewal(Runnable callback) {
    holdings.post(() -> holdings.onRenewal(this, callback));
  }

  /** Releases the permit, which passes on at once. It does not block, and may be repeated. */
  @Override
  public void close() {
    release(null);
  }

  /** Releases the permit, and has {@code caucus events} show it as lost for this reason. */
  public void abandon(String reason) {
    release(reason);
  }

  private void release(@Nullable String reason) {
    if (!closed) {
      closed = true;
      holdings.post(() -> holdings.release(this, reason));
    }
  }

  long handle() {
    return handle;
  }

  void lose(ClientLease last, String reason) {
    lastLease = last;
    if (!closed) {
      loss.complete(reason);
    }
  }

  private long leftNanos() {
    // In this order, a pause between the readings can neither end nor extend the permit.
    long now = System.nanoTime();
    ClientLease current = holdings.lease();
    ClientLease last = lastLease;
    ClientLease lease = last == null ? current : last;
    if (!over && !lease.covers(stretch, now)) {
      // A renewal may be landing this instant, and must not undo what the caller has seen.
      over = true;
      holdings.post(() -> holdings.lapse(this));
    }
    return over || closed ? 0 : lease.leftNanos(now);
  }

  @Override
  public String toString() {
    return "slot " + slot + " of '" + lock + "' with fence " + fence;
  }
}
