package dev.caucus.permits;

import dev.caucus.permits.Request.Acquire;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One request of a client, from its arrival until its permit is given back. */
final class Applicant {
  static final long NOT_REVOKED = Long.MAX_VALUE;

  final transient Session session;
  final transient Lock lock;
  final Acquire request;

  /** When it began to wait, and then when it began to hold. */
  long since;

  long ticket;
  int slot;
  long fence;

  /** Whether the other members have yet to hear that its ticket was served. */
  boolean owesDone;

  /** The deadline that it had when it was revoked. */
  long revokedUntil = NOT_REVOKED;

  /** The first epoch in which the lock had another K, or 0. */
  long disputedIn;

  private @Nullable BitSet busySlots;

  Applicant(Session session, Lock lock, Acquire request, long since) {
    this.session = session;
    this.lock = lock;
    this.request = request;
    this.since = since;
  }

  boolean holds() {
    return fence != 0;
  }

  /** False once it has been dismissed. */
  boolean isPresent() {
    return equals(session.applicants.get(request.handle()));
  }

  boolean isRevoked() {
    return revokedUntil != NOT_REVOKED;
  }

  /** When its permit passes on, unless it is renewed or released first. */
  long deadline() {
    return Math.min(revokedUntil, session.deadline);
  }

  /** B12. Says whether every slot has now been seen in a client's hands. */
  boolean seesAllBusy(List<Integer> slots) {
    if (busySlots == null) {
      busySlots = new BitSet();
    }
    slots.forEach(busySlots::set);
    return busySlots.cardinality() == request.permits();
  }

  Listing.Holder asHolder(long now) {
    boolean leaving = isRevoked() || session.closed;
    return new Listing.Holder(
        request.lock(), request.permits(), slot, fence, request.owner(), now - since, leaving);
  }

  Listing.Waiter asWaiter(long now) {
    return new Listing.Waiter(request.lock(), request.permits(), request.owner(), now - since);
  }
}
