package dev.caucus.permits;

import dev.caucus.permits.Answer.Refusal;
import dev.caucus.permits.Lock.Idle;
import dev.caucus.permits.Note.Busy;
import dev.caucus.permits.Note.Done;
import dev.caucus.permits.Note.OtherPermits;
import dev.caucus.permits.Note.Token;
import dev.caucus.permits.Note.Want;
import dev.caucus.permits.PermitMessage.Held;
import dev.caucus.permits.PermitMessage.Motive;
import dev.caucus.permits.Request.Acquire;
import dev.caucus.quorum.Station;
import dev.caucus.topology.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves tokens to the clients that want them, while this node runs in an epoch (B8 to B12). */
final class Exchange {
  /** A ticket is a Lamport time, with the rank of its member in the lowest bits. */
  private static final int RANK_BITS = 3;

  private final transient Station station;
  private final transient Router router;
  private final transient Teller teller;
  private final LockTable locks = new LockTable();
  private final Map<Long, Applicant> waiters = new LinkedHashMap<>();
  private Mail mail;
  private Members members = Members.NONE;

  /** For locks at home here and not minted yet: the tokens that clients held at the freeze. */
  private Map<String, List<Held>> survivors = new HashMap<>();

  private long lamportTime;
  private int holders;
  private boolean counterRunningOut;

  Exchange(Station station, Router router, Teller teller) {
    this.station = station;
    this.router = router;
    this.teller = teller;
    mail = new Mail(station, router, 0);
  }

  /** B5. Stops, and gives the tokens that clients hold. Waiters keep their tickets. */
  List<Held> freeze(long epoch) {
    mail = new Mail(station, router, epoch);
    members = Members.NONE;
    survivors = new HashMap<>();
    counterRunningOut = false;
    return locks.endEpoch();
  }

  void noteSurvivors(List<Held> tokens) {
    for (Held token : tokens) {
      survivors.computeIfAbsent(token.lock(), lock -> new ArrayList<>(1)).add(token);
    }
  }

  /** B7. */
  void run(Members installed) {
    members = installed;
    waiters.values().forEach(this::announceWant);
  }

  boolean isRunning() {
    return !members.ranks().isEmpty();
  }

  /** B9. Grants at once if that takes no message and passes nobody over. */
  boolean grantAtOnce(Session session, Acquire request) {
    if (!isRunning()) {
      return false;
    }
    Lock lock = locks.obtain(request.lock());
    mintIfHome(lock, request.permits());
    if (lock.isWanted() || !lock.hasIdle() || lock.permits() != request.permits()) {
      locks.tidy(lock);
      return false;
    }
    Idle token = lock.takeIdle();
    grant(admit(session, lock, request), token.slot(), token.counter());
    return true;
  }

  /** B9. */
  void enqueue(Session session, Acquire request) {
    station.rule("B9 acquire");
    Applicant waiter = admit(session, locks.obtain(request.lock()), request);
    waiter.ticket = (++lamportTime << RANK_BITS) + station.rank();
    waiters.put(waiter.ticket, waiter);
    announceWant(waiter);
  }

  private Applicant admit(Session session, Lock lock, Acquire request) {
    Applicant applicant = new Applicant(session, lock, request, station.now());
    session.applicants.put(request.handle(), applicant);
    locks.addUser(lock);
    return applicant;
  }

  /** Ends a request, whether it waits or holds. */
  void dismiss(Applicant applicant) {
    Lock lock = applicant.lock;
    applicant.session.applicants.remove(applicant.request.handle());
    if (applicant.holds()) {
      holders--;
      applicant.session.holders--;
      lock.unhold(applicant.slot);
      int counter = Fences.counterAfter(applicant.fence, mail.epoch());
      lock.addIdle(applicant.request.permits(), applicant.slot, counter);
      if (applicant.owesDone) {
        announceDone(applicant);
      }
      dispatch(lock);
    } else {
      stopWaiting(applicant);
      announceDone(applicant);
    }
    locks.removeUser(lock);
  }

  void refuse(Applicant waiter, Refusal reason, String sentence) {
    dismiss(waiter);
    teller.refused(waiter.request, reason, sentence);
  }

  /** Works off the notes that are due, and sends those that result. Due after every event. */
  void settle() {
    if (!isRunning()) {
      return;
    }
    for (Note note = mail.take(); note != null; note = mail.take()) {
      switch (note) {
        case Want want -> onWant(want);
        case Done done -> onDone(done);
        case Token token -> onToken(token);
        case Busy busy -> onBusy(busy);
        case OtherPermits other -> onOtherPermits(other);
      }
    }
    mail.flush();
  }

  private void onWant(Want want) {
    lamportTime = Math.max(lamportTime, want.ticket() >> RANK_BITS);
    Lock lock = locks.obtain(want.lock());
    mintIfHome(lock, want.permits());
    if (lock.permits() != 0 && lock.permits() != want.permits()) {
      reply(want, new OtherPermits(want.ticket(), lock.permits(), lock.isHeld()));
    } else {
      lock.enqueue(want);
      dispatch(lock);
      if (want.noWait() && lock.isHeld()) {
        reply(want, new Busy(want.ticket(), lock.heldSlots()));
      }
    }
    locks.tidy(lock);
  }

  private void onDone(Done done) {
    Lock lock = locks.find(done.lock());
    if (lock != null) {
      lock.dequeue(done.ticket());
      locks.tidy(lock);
    }
  }

  private void onToken(Token token) {
    Lock lock = locks.obtain(token.lock());
    Applicant waiter = waiters.get(token.ticket());
    if (waiter != null) {
      stopWaiting(waiter);
      // While the only token is here, no other node can act on the ticket. So where a queue shows
      // that traffic will follow, the news waits to travel with that.
      waiter.owesDone = token.permits() == 1 && lock.isWanted();
      if (!waiter.owesDone) {
        announceDone(waiter);
      }
      grant(waiter, token.slot(), token.counter());
    } else {
      lock.dequeue(token.ticket());
      lock.addIdle(token.permits(), token.slot(), token.counter());
      dispatch(lock);
    }
    locks.tidy(lock);
  }

  /** B12. A token that is idle or under way is in nobody's hands, so it causes no refusal. */
  private void onBusy(Busy busy) {
    Applicant waiter = waiters.get(busy.ticket());
    if (waiter != null && waiter.seesAllBusy(busy.slots())) {
      String lock = Names.quote(waiter.request.lock());
      refuse(waiter, Refusal.BUSY, "Every permit of lock " + lock + " is held.");
    }
  }

  /** C3. Without a holder the old K may be a mere leftover, which a new epoch clears away. */
  private void onOtherPermits(OtherPermits other) {
    Applicant waiter = waiters.get(other.ticket());
    if (waiter == null) {
      return;
    }
    if (other.held() || (waiter.disputedIn != 0 && waiter.disputedIn < mail.epoch())) {
      refuse(
          waiter, Refusal.OTHER_PERMITS, Admission.otherPermits(waiter.request, other.permits()));
    } else if (waiter.disputedIn == 0) {
      waiter.disputedIn = mail.epoch();
    }
  }

  /** B8. */
  private void mintIfHome(Lock lock, int asked) {
    if (!lock.isMinted() && members.home(lock.name()) == station.rank()) {
      station.rule("B8 mint");
      List<Held> held = survivors.remove(lock.name());
      lock.mint(asked, held == null ? List.of() : held);
    }
  }

  /** B10. */
  private void dispatch(Lock lock) {
    while (isRunning() && lock.hasIdle()) {
      Want want = lock.oldestWant();
      if (want == null) {
        return;
      }
      station.rule("B10 dispatch");
      lock.dequeue(want.ticket());
      Idle token = lock.takeIdle();
      reply(
          want,
          new Token(lock.name(), lock.permits(), token.slot(), token.counter(), want.ticket()));
    }
  }

  /** B11. */
  private void grant(Applicant applicant, int slot, int counter) {
    station.rule("B11 grant");
    int permits = applicant.request.permits();
    applicant.slot = slot;
    applicant.fence = Fences.fence(mail.epoch(), counter + 1);
    applicant.since = station.now();
    applicant.lock.hold(permits, slot);
    applicant.session.holders++;
    holders++;
    counterRunningOut |= counter > Fences.MAX_COUNTER / 2;
    teller.granted(applicant);
    for (Want want : applicant.lock.impatientWants()) {
      if (want.permits() == permits) {
        reply(want, new Busy(want.ticket(), List.of(slot)));
      }
    }
  }

  private void stopWaiting(Applicant waiter) {
    waiters.remove(waiter.ticket);
    waiter.lock.dequeue(waiter.ticket);
  }

  private void announceDone(Applicant applicant) {
    tellMembers(new Done(applicant.lock.name(), applicant.ticket));
  }

  private void announceWant(Applicant waiter) {
    Acquire request = waiter.request;
    tellMembers(new Want(request.lock(), request.permits(), waiter.ticket, request.noWait()));
  }

  private void tellMembers(Note note) {
    for (int rank : members.ranks()) {
      mail.post(rank, note);
    }
  }

  private void reply(Want want, Note note) {
    mail.post((int) (want.ticket() & ((1 << RANK_BITS) - 1)), note);
  }

  /** Why this node wants a new epoch, if it does. */
  @Nullable Motive motiveForNewEpoch() {
    if (counterRunningOut) {
      return Motive.COUNTER;
    }
    if (locks.isCluttered()) {
      return Motive.MEMORY;
    }
    boolean disputed = waiters.values().stream().anyMatch(w -> w.disputedIn == mail.epoch());
    return disputed ? Motive.OTHER_PERMITS : null;
  }

  Mail mail() {
    return mail;
  }

  LockTable locks() {
    return locks;
  }

  /** A copy, oldest first. */
  List<Applicant> waiters() {
    return List.copyOf(waiters.values());
  }

  int waiterCount() {
    return waiters.size();
  }

  int holderCount() {
    return holders;
  }
}
