package dev.caucus.client;

import dev.caucus.permits.ClientLease;
import dev.caucus.quorum.LeaseTiming;
import dev.caucus.v1.AcquireResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session's permits and the lease that covers them. It ends them by this process's clock. */
final class Holdings {
  private static final String UNRENEWED = "it could not be renewed in time";

  private final Session session;
  private final Mailbox mailbox;
  private final String node;
  private final LeaseTiming timing;
  private final Map<Long, Permit> held = new HashMap<>();
  private final Map<Long, List<RenewalCallback>> renewalCallbacks = new HashMap<>();

  /** Lost but not yet released, each with the reason if the node does not know it. */
  private final Map<Long, @Nullable String> stopping = new HashMap<>();

  private volatile ClientLease lease = ClientLease.none(System.nanoTime());
  private boolean watchingDeadline;

  Holdings(Session session, Mailbox mailbox, AcquireResponse.Welcome welcome) {
    this.session = session;
    this.mailbox = mailbox;
    node = welcome.getNode();
    timing = new LeaseTiming(welcome.getLeaseNanos());
  }

  ClientLease lease() {
    return lease;
  }

  LeaseTiming timing() {
    return timing;
  }

  String node() {
    return node;
  }

  void post(Runnable task) {
    mailbox.post(task);
  }

  boolean isEmpty() {
    return held.isEmpty() && stopping.isEmpty();
  }

  /** Takes in the node's offer, and returns whether new work may start. */
  boolean extend(long stamp, long leftNanos) {
    long now = System.nanoTime();
    ClientLease extended = lease.extended(stamp, leftNanos, now);
    if (extended.stretch() != lease.stretch()) {
      loseAll(UNRENEWED);
    }
    lease = extended;
    return extended.isUsable(timing, now);
  }

  /** Not due after a grant, which would cost each grant a call for every permit held. */
  void announceRenewal() {
    renewalCallbacks.values().forEach(callbacks -> callbacks.forEach(RenewalCallback::callSoon));
  }

  Permit add(String lock, AcquireResponse.Granted grant) {
    Permit permit = new Permit(this, lock, grant.getHandle(), grant.getSlot(), grant.getFence());
    held.put(permit.handle(), permit);
    if (!watchingDeadline) {
      watchDeadline();
    }
    return permit;
  }

  void onRenewal(Permit permit, Runnable callback) {
    if (held.containsKey(permit.handle())) {
      renewalCallbacks
          .computeIfAbsent(permit.handle(), handle -> new ArrayList<>())
          .add(new RenewalCallback(callback));
    }
  }

  void release(Permit permit, @Nullable String abandonedBecause) {
    String unreported;
    if (held.remove(permit.handle()) != null) {
      renewalCallbacks.remove(permit.handle());
      unreported = abandonedBecause;
    } else if (stopping.containsKey(permit.handle())) {
      unreported = stopping.remove(permit.handle());
    } else {
      return;
    }
    session.release(
        permit.handle(), unreported == null ? "" : "it lost " + permit + ": " + unreported + ".");
  }

  void onLost(long handle, String reason) {
    Permit permit = held.get(handle);
    if (permit != null) {
      lose(permit, reason, null);
    } else {
      stopping.replace(handle, null);
    }
  }

  void lapse(Permit permit) {
    if (held.containsKey(permit.handle())) {
      lose(permit, UNRENEWED, UNRENEWED);
    }
  }

  void loseAll(String reason) {
    List.copyOf(held.values()).forEach(permit -> lose(permit, reason, reason));
  }

  private void lose(Permit permit, String reason, @Nullable String unreported) {
    held.remove(permit.handle());
    renewalCallbacks.remove(permit.handle());
    stopping.put(permit.handle(), unreported);
    permit.lose(lease, reason);
    // Renewals for its other permits would keep it for ever, if its holder never closed it.
    mailbox
        .loop()
        .after(lease.leftNanos(System.nanoTime()), () -> post(() -> release(permit, null)));
  }

  /** Gives the permits up a little early, so that their holders have time to stop. */
  private void watchDeadline() {
    long untilLossNanos = lease.leftNanos(System.nanoTime()) - timing.lease() / 5;
    if (untilLossNanos <= 0) {
      loseAll(UNRENEWED);
    }
    watchingDeadline = !held.isEmpty();
    if (watchingDeadline) {
      mailbox.loop().after(untilLossNanos, this::watchDeadline);
    }
  }
}
