package dev.caucus.client;

import dev.caucus.client.LockException.Reason;
import dev.caucus.transport.Loop;
import dev.caucus.v1.AcquireResponse;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Keeps a client's waiters at a node that can serve them. Permits stay with the session that got
 * them. Everything here runs on the loop.
 */
final class Dispatcher {
  /** A node this slow to greet may be paused, so the next is tried beside it. */
  private static final long SLOW_GREETING_NANOS = 1_000_000_000;

  private static final long GREETING_LIMIT_NANOS = 10 * SLOW_GREETING_NANOS;
  private static final long FAREWELL_NANOS = 1_000_000_000;
  private static final int MOST_QUEUED_REPORTS = 100;
  private static final long NO_HANDLE = 0;

  private final Mailbox mailbox;
  private final Endpoints endpoints;
  private final Set<Ask> unplaced = new LinkedHashSet<>();
  private final Set<Session> open = new HashSet<>();
  private final Set<Session> greeting = new HashSet<>();
  private final List<CompletableFuture<Boolean>> awaitingContact = new ArrayList<>();
  private final CompletableFuture<Boolean> allEnded = new CompletableFuture<>();

  private CompletableFuture<?> lastReport = CompletableFuture.completedFuture(true);
  private @Nullable Session current;
  private Loop.@Nullable Alarm nextDial;
  private int turn;
  private int failuresInARow;
  private boolean currentHasServed;
  private boolean closed;
  private volatile long leaseNanos;

  Dispatcher(Mailbox mailbox, Endpoints endpoints) {
    this.mailbox = mailbox;
    this.endpoints = endpoints;
  }

  /** Zero until a node has said. Any thread may ask. */
  long leaseNanos() {
    return leaseNanos;
  }

  // What callers want

  void place(Ask ask) {
    if (current != null) {
      current.ask(ask);
    } else {
      unplaced.add(ask);
      seek(0);
    }
  }

  void withdraw(Ask ask) {
    unplaced.remove(ask);
    if (ask.session != null) {
      ask.session.withdraw(ask);
    }
  }

  /** Ends an ask that has found no node to answer it. */
  void giveUp(Ask ask) {
    withdraw(ask);
    ask.fail(Reason.UNAVAILABLE, endpoints.trouble());
  }

  /** Completes when a node has greeted, or fails when each has been tried. */
  void contact(CompletableFuture<Boolean> contact) {
    if (current != null) {
      contact.complete(true);
    } else {
      awaitingContact.add(contact);
      seek(0);
    }
  }

  /** Has any node log a loss. Among many, a few are enough to explain the rest. */
  void report(String loss) {
    if (!closed && awaitingContact.size() < MOST_QUEUED_REPORTS) {
      CompletableFuture<Boolean> contact = new CompletableFuture<>();
      lastReport = contact.thenRun(() -> Objects.requireNonNull(current).release(NO_HANDLE, loss));
      contact(contact);
    }
  }

  /** Completes {@link #allEnded} once the nodes have had all that was sent. */
  void close() {
    mailbox.loop().after(FAREWELL_NANOS, () -> lastReport.cancel(false));
    var unused = lastReport.whenComplete((sent, failure) -> mailbox.post(this::endSessions));
  }

  void endSessions() {
    closed = true;
    current = null;
    cancelDial();
    failContacts(Reason.CLOSED, LockClient.CLOSED);
    for (Session session : List.copyOf(open)) {
      unplaced.addAll(session.retire());
      session.finish("the client was closed");
    }
    unplaced.forEach(ask -> ask.fail(Reason.CLOSED, LockClient.CLOSED));
    unplaced.clear();
    completeIfAllEnded();
    // A node that never gets a release waits out the deadline.
    mailbox.loop().after(FAREWELL_NANOS, () -> allEnded.complete(true));
  }

  CompletableFuture<Boolean> allEnded() {
    return allEnded;
  }

  // What sessions report

  void onWelcome(Session session, AcquireResponse.Welcome welcome) {
    greeting.remove(session);
    List<Session> slower = List.copyOf(greeting);
    greeting.clear();
    slower.forEach(Session::retire);
    cancelDial();
    endpoints.learn(welcome.getVotersList());
    leaseNanos = welcome.getLeaseNanos();
    current = session;
    currentHasServed = false;
    awaitingContact.forEach(contact -> contact.complete(true));
    awaitingContact.clear();
    unplaced.forEach(session::ask);
    unplaced.clear();
  }

  void onServing(Session session) {
    if (session == current) {
      currentHasServed = true;
      failuresInARow = 0;
      endpoints.forgive();
    }
  }

  /** A waiter that moves loses its place, so a node that has served gets time to recover. */
  void onNotServing(Session session, boolean forLong) {
    String problem = "it is starting, or cannot reach a majority";
    endpoints.blame(session.endpoint(), problem);
    boolean othersAreUntried = !currentHasServed && failuresInARow < endpoints.size();
    if ((forLong || othersAreUntried) && !endpoints.isWorthWaitingAt(session.endpoint())) {
      leave(session, problem);
    }
  }

  void onEnd(Session session, String problem) {
    open.remove(session);
    leave(session, problem);
    completeIfAllEnded();
  }

  /** Takes the waiters elsewhere. */
  void leave(Session session, String problem) {
    if (session == current) {
      current = null;
    } else if (!greeting.remove(session) || closed) {
      return;
    }
    unplaced.addAll(session.retire());
    endpoints.blame(session.endpoint(), problem);
    failuresInARow++;
    if (failuresInARow >= endpoints.size() && greeting.isEmpty()) {
      failContacts(Reason.UNAVAILABLE, endpoints.trouble());
    }
    if (failuresInARow == endpoints.size() * 4 && !unplaced.isEmpty()) {
      LoggerFactory.getLogger(LockClient.class).warn("Still waiting. {}", endpoints.trouble());
    }
    cancelDial();
    seek(failuresInARow % endpoints.size() == 0 ? Endpoints.ROUND_PAUSE_NANOS : 0);
  }

  // Finding a node

  private void seek(long delayNanos) {
    if (nextDial == null) {
      nextDial = mailbox.loop().after(delayNanos, this::dial);
    }
  }

  private void dial() {
    nextDial = null;
    if (unplaced.isEmpty() && awaitingContact.isEmpty()) {
      failuresInARow = 0;
      return;
    }
    Endpoint endpoint = endpoints.get(turn++);
    if (greeting.stream().noneMatch(session -> session.endpoint().equals(endpoint))) {
      Session session = new Session(this, mailbox, endpoint);
      open.add(session);
      greeting.add(session);
      mailbox.loop().after(GREETING_LIMIT_NANOS, () -> endGreeting(session));
    }
    seek(endpoints.isWorthWaitingAt(endpoint) ? 5 * SLOW_GREETING_NANOS : SLOW_GREETING_NANOS);
  }

  private void endGreeting(Session session) {
    if (greeting.contains(session)) {
      leave(session, "it does not answer");
    }
  }

  private void cancelDial() {
    if (nextDial != null) {
      nextDial.cancel();
      nextDial = null;
    }
  }

  private void failContacts(Reason reason, String sentence) {
    awaitingContact.forEach(
        contact -> contact.completeExceptionally(new LockException(reason, sentence)));
    awaitingContact.clear();
  }

  private void completeIfAllEnded() {
    if (closed && open.isEmpty()) {
      allEnded.complete(true);
    }
  }
}
