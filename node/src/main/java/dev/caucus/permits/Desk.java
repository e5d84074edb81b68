package dev.caucus.permits;

import dev.caucus.permits.Answer.Loss;
import dev.caucus.permits.Answer.Refusal;
import dev.caucus.permits.Request.Acquire;
import dev.caucus.permits.Request.Revoke;
import dev.caucus.quorum.Station;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Keeps the clients' sessions: admits their requests, and takes back what they let lapse. */
final class Desk {
  private static final String DRAINING = "This node is being drained; ask another node.";
  private static final String UNAVAILABLE =
      "This node cannot grant permits now, as it has no majority or no leader; ask another node.";
  private static final String SILENT =
      "The client was silent for a whole lease while it waited; ask again.";

  private final transient Station station;
  private final transient Teller teller;
  private final transient Exchange exchange;
  private final Map<Long, Session> sessions = new LinkedHashMap<>();

  /** Holders that have been revoked. Those that are gone drop out at the next sweep. */
  private final List<Applicant> revoked = new ArrayList<>();

  private boolean draining;

  Desk(Station station, Teller teller, Exchange exchange) {
    this.station = station;
    this.teller = teller;
    this.exchange = exchange;
  }

  void acquire(Acquire request, boolean serving) {
    Session session = heardFrom(request.session(), request.stamp());
    if (!admits(session, request) || exchange.grantAtOnce(session, request)) {
      return;
    }
    if (exchange.waiterCount() >= Limits.WAITERS) {
      teller.refused(request, Refusal.LIMIT, Admission.limit(Limits.WAITERS, "waiters"));
    } else if ((request.noWait() && !serving) || exchange.mail().isClogged()) {
      teller.refused(request, Refusal.UNAVAILABLE, UNAVAILABLE);
    } else {
      exchange.enqueue(session, request);
      if (!serving) {
        teller.renewed(session, false);
      }
    }
  }

  private boolean admits(Session session, Acquire request) {
    String flaw = Admission.flaw(request);
    if (flaw != null) {
      teller.refused(request, Refusal.INVALID, flaw);
    } else if (session.applicants.containsKey(request.handle())) {
      teller.refused(request, Refusal.INVALID, "That handle is in use; give each request its own.");
    } else if (draining) {
      teller.refused(request, Refusal.DRAINING, DRAINING);
    } else if (!exchange.locks().hasRoomFor(request.lock())) {
      teller.refused(request, Refusal.LIMIT, Admission.limit(Limits.LOCKS_IN_USE, "locks in use"));
    } else if (exchange.holderCount() + exchange.waiterCount() >= Limits.REQUESTS) {
      teller.refused(request, Refusal.LIMIT, Admission.limit(Limits.REQUESTS, "permits"));
    } else {
      return true;
    }
    return false;
  }

  void renew(long id, long stamp, boolean serving) {
    station.rule("C5 renew client");
    teller.renewed(heardFrom(id, stamp), serving);
  }

  private Session heardFrom(long id, long stamp) {
    Session session = sessions.computeIfAbsent(id, Session::new);
    expireHolders(session);
    session.stamp = stamp;
    session.heardAt = station.now();
    return session;
  }

  void release(long id, long handle) {
    Session session = sessions.get(id);
    Applicant applicant = session == null ? null : session.applicants.get(handle);
    if (applicant != null) {
      exchange.dismiss(applicant);
    }
  }

  /** A broken connection proves nothing of the client, so its permits stay until its deadline. */
  void disconnect(long id) {
    Session session = sessions.get(id);
    if (session != null) {
      session.closed = true;
      session.select(applicant -> !applicant.holds()).forEach(exchange::dismiss);
      if (session.holders == 0) {
        sessions.remove(id);
      }
    }
  }

  void revoke(Revoke revoke) {
    List<Applicant> holders =
        holders(
            holder ->
                !holder.isRevoked()
                    && holder.request.lock().equals(revoke.lock())
                    && (revoke.slot() == Revoke.EVERY_SLOT || revoke.slot() == holder.slot));
    holders.forEach(holder -> holder.revokedUntil = holder.session.deadline);
    revoked.addAll(holders);
    teller.lost(holders, Loss.REVOKED);
  }

  void drain(boolean on) {
    draining = on;
    if (on) {
      exchange.waiters().forEach(waiter -> exchange.refuse(waiter, Refusal.DRAINING, DRAINING));
    }
  }

  /** B2. The deadlines of all holders have passed with the node's own. */
  void loseAll() {
    sessions.values().forEach(session -> takeBack(session, Loss.NO_MAJORITY));
  }

  void refuseThoseWhoWillNotWait() {
    for (Applicant waiter : exchange.waiters()) {
      if (waiter.request.noWait()) {
        exchange.refuse(waiter, Refusal.UNAVAILABLE, UNAVAILABLE);
      }
    }
  }

  /** Due at each tick. It sets a timer for any deadline that falls before the next. */
  void sweep() {
    long now = station.now();
    long next = Long.MAX_VALUE;
    for (var each = sessions.values().iterator(); each.hasNext(); ) {
      Session session = each.next();
      expireHolders(session);
      if (session.holders > 0) {
        next = Math.min(next, session.deadline);
      } else if (now - session.heardAt >= station.timing().lease()) {
        session.select(any -> true).forEach(w -> exchange.refuse(w, Refusal.SILENT, SILENT));
        each.remove();
      }
    }
    next = Math.min(next, sweepRevoked(now));
    if (next < now + station.timing().tick()) {
      // A sweep visits every session, so deadlines that are close together share one.
      station.wakeAt(
          PermitsTimer.EXPIRE_CLIENTS, Math.max(next, now + station.timing().tick() / 16));
    }
  }

  private long sweepRevoked(long now) {
    long next = Long.MAX_VALUE;
    for (Applicant holder : revoked) {
      if (holder.isPresent() && now >= holder.revokedUntil) {
        exchange.dismiss(holder);
      } else if (holder.isPresent()) {
        next = Math.min(next, holder.revokedUntil);
      }
    }
    revoked.removeIf(holder -> !holder.isPresent());
    return next;
  }

  private void expireHolders(Session session) {
    if (session.holders > 0 && station.now() >= session.deadline) {
      takeBack(session, session.closed ? Loss.DISCONNECTED : Loss.NOT_RENEWED);
    }
  }

  private void takeBack(Session session, Loss reason) {
    List<Applicant> holders = session.select(Applicant::holds);
    teller.lost(holders.stream().filter(holder -> !holder.isRevoked()).toList(), reason);
    holders.forEach(exchange::dismiss);
  }

  private List<Applicant> holders(Predicate<Applicant> wanted) {
    return sessions.values().stream()
        .flatMap(session -> session.applicants.values().stream())
        .filter(applicant -> applicant.holds() && wanted.test(applicant))
        .toList();
  }

  Listing listing(long now) {
    return new Listing(
        holders(holder -> now < holder.deadline()).stream().map(h -> h.asHolder(now)).toList(),
        exchange.waiters().stream().map(waiter -> waiter.asWaiter(now)).toList());
  }
}
