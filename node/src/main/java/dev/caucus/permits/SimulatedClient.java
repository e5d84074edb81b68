package dev.caucus.permits;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.permits.Answer.Granted;
import dev.caucus.permits.Answer.Lost;
import dev.caucus.permits.Answer.Refusal;
import dev.caucus.permits.Answer.Refused;
import dev.caucus.permits.Answer.Renewed;
import dev.caucus.permits.Deed.Ending;
import dev.caucus.permits.PermitMessage.Answers;
import dev.caucus.permits.Request.Acquire;
import dev.caucus.permits.Request.Disconnect;
import dev.caucus.permits.Request.Release;
import dev.caucus.permits.Request.Renew;
import dev.caucus.quorum.LeaseTiming;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A client with a clock and a lease of its own (C5). It runs one errand after another, each over a
 * new connection. It is as reckless as the rules allow: told of a loss, it holds to its deadline.
 */
final class SimulatedClient extends Machine<PermitMessage> {
  /** An input that makes the client end its errand, and then run only those that it is given. */
  static final String LEAVE = "leave";

  private static final long HANDLE = 1;

  private final transient LeaseTiming timing;
  private final transient Workload workload;
  private boolean scripted;
  private @Nullable Visit visit;

  SimulatedClient(Place place) {
    super(place);
    timing = LeaseTiming.of(place.setup());
    workload = new Workload(place.setup());
  }

  @Override
  protected void onStart() {
    rest();
  }

  @Override
  protected void onInput(Object input) {
    if (input instanceof Errand || input.equals(LEAVE)) {
      scripted = true;
      cancelTimer(Timer.BEGIN);
      if (visit != null) {
        leave(visit, visit.holding ? Ending.DONE : Ending.GAVE_UP);
      }
      if (input instanceof Errand errand) {
        begin(errand);
      }
    }
  }

  @Override
  protected void onTimer(Enum<?> timer) {
    Visit current = expire();
    if (timer == Timer.BEGIN) {
      begin(workload.errand(randomId()));
    } else if (current != null && timer == Timer.END) {
      leave(current, current.holding ? Ending.DONE : Ending.GAVE_UP);
    } else if (current != null) {
      renew(current);
    }
  }

  @Override
  protected void onMessage(NodeId from, PermitMessage message) {
    Visit current = expire();
    if (current == null || !(message instanceof Answers answers)) {
      return;
    }
    for (Answer answer : current.connection.unwrap(answers, nowNanos())) {
      if (current.equals(visit)) {
        onAnswer(current, answer);
      }
    }
    if (current.equals(visit)) {
      useIfGranted(current);
    }
  }

  private @Nullable Visit expire() {
    if (visit != null && visit.holding && !visit.lease().covers(visit.stretch, nowNanos())) {
      leave(visit, Ending.LOST);
    }
    return visit;
  }

  private void begin(Errand errand) {
    Visit begun = new Visit(errand, new ClientConnection(errand.node(), randomId(), nowNanos()));
    visit = begun;
    announce(new Deed.Asks(errand.node(), errand.lock(), errand.permits(), errand.noWait()));
    tell(
        begun,
        new Acquire(
            begun.connection.session,
            HANDLE,
            errand.lock(),
            errand.permits(),
            nowNanos(),
            errand.noWait(),
            self().name()));
    setTimer(Timer.RENEW, Duration.ofNanos(timing.tick()));
    if (!errand.noWait()) {
      endAfter(errand.patienceNanos());
    }
  }

  private void renew(Visit current) {
    if (!current.holding && nowNanos() - current.connection.heardAt >= timing.lease()) {
      leave(current, Ending.TURNED_AWAY);
    } else {
      tell(current, new Renew(current.connection.session, nowNanos()));
      setTimer(Timer.RENEW, Duration.ofNanos(timing.tick()));
    }
  }

  private void onAnswer(Visit current, Answer answer) {
    switch (answer) {
      case Granted granted -> {
        current.grant = granted;
        extend(current, granted.stamp(), granted.leftNanos());
      }
      case Renewed renewed when renewed.serving() || current.grant != null || scripted ->
          extend(current, renewed.stamp(), renewed.leftNanos());
      case Renewed notServing -> leave(current, Ending.TURNED_AWAY);
      case Refused refused -> leave(current, endingOf(refused.reason()));
      case Lost lost when current.holding -> current.renewable = false;
      case Lost beforeUse -> leave(current, Ending.LOST);
    }
  }

  private void extend(Visit current, long stamp, long leftNanos) {
    if (current.renewable) {
      current.connection.lease = current.lease().extended(stamp, leftNanos, nowNanos());
    }
  }

  private void useIfGranted(Visit current) {
    Granted grant = current.grant;
    ClientLease lease = current.lease();
    if (grant == null || !(current.holding || lease.isUsable(timing, nowNanos()))) {
      return;
    }
    Errand errand = current.errand;
    if (!current.holding) {
      current.holding = true;
      current.stretch = lease.stretch();
      endAfter(errand.holdNanos());
    }
    announce(
        new Deed.Holds(
            errand.lock(), errand.permits(), grant.slot(), grant.fence(), lease.deadlineNanos()));
  }

  private void endAfter(long nanos) {
    if (nanos == Errand.FOR_EVER) {
      cancelTimer(Timer.END);
    } else {
      setTimer(Timer.END, Duration.ofNanos(nanos));
    }
  }

  private void leave(Visit current, Ending ending) {
    visit = null;
    cancelTimer(Timer.END);
    cancelTimer(Timer.RENEW);
    announce(new Deed.Leaves(ending));
    current.connection.wrap(new Release(current.connection.session, HANDLE));
    tell(current, new Disconnect(current.connection.session));
    rest();
  }

  private void rest() {
    if (!scripted) {
      setTimer(Timer.BEGIN, Duration.ofNanos(workload.restNanos(randomId())));
    }
  }

  private void tell(Visit current, Request request) {
    send(current.connection.node, current.connection.wrap(request));
  }

  private static Ending endingOf(Refusal refusal) {
    return switch (refusal) {
      case BUSY -> Ending.BUSY;
      case OTHER_PERMITS -> Ending.OTHER_PERMITS;
      default -> Ending.TURNED_AWAY;
    };
  }

  @Override
  public Appearance appearance() {
    return visit == null
        ? Appearance.of("asleep")
        : new Appearance(visit.holding ? "inside" : "waiting", visit.errand.node(), 0);
  }

  /** An errand in progress. */
  private static final class Visit {
    final Errand errand;
    final ClientConnection connection;
    @Nullable Granted grant;
    boolean holding;
    boolean renewable = true;
    long stretch;

    Visit(Errand errand, ClientConnection connection) {
      this.errand = errand;
      this.connection = connection;
    }

    ClientLease lease() {
      return connection.lease;
    }
  }

  private enum Timer {
    BEGIN,
    RENEW,
    END
  }
}
