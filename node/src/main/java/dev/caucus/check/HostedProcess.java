package dev.caucus.check;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Driver;
import dev.caucus.machine.Host;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Watch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A machine with all that its host keeps for it: timers, watch, disk and its last effects. */
final class HostedProcess implements Host {
  private static final int MAX_SENDS_IN_A_STEP = 10_000;
  private static final Comparator<Enum<?>> TIMER_ORDER =
      Comparator.<Enum<?>, String>comparing(Enum::name)
          .thenComparing(timer -> timer.getDeclaringClass().getName());

  private final Place place;
  private final LongSupplier clock;
  private final SortedMap<Enum<?>, Long> deadlines = new TreeMap<>(TIMER_ORDER);
  private final List<Outgoing> sent = new ArrayList<>();
  private final List<Record> announced = new ArrayList<>();
  private final List<String> rules = new ArrayList<>();
  private @Nullable Machine<?> machine;
  private @Nullable Watch watch;
  private @Nullable Record disk;
  private int idsDrawn;

  HostedProcess(Setup setup, NodeId self, LongSupplier clock) {
    this.place = new Place(setup, self, this);
    this.clock = clock;
    this.machine = Driver.newMachine(place);
  }

  /** Returns what went wrong if the machine threw. */
  @Nullable Finding handle(Event event) {
    sent.clear();
    announced.clear();
    rules.clear();
    try {
      dispatch(event);
      return null;
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      return Finding.thrown("Process " + self(), e);
    }
  }

  private void dispatch(Event event) {
    switch (event) {
      case Event.Receive(NodeId from, Record message) -> Driver.deliver(machine(), from, message);
      case Event.Fire fire -> {
        deadlines.remove(fire.timer());
        Driver.fire(machine(), fire.timer());
      }
      case Event.Suspect suspect -> {
        watch = null;
        Driver.suspect(machine(), suspect.suspicion());
      }
      case Event.Input input -> Driver.input(machine(), input.action());
      case Event.Simple.START -> Driver.start(machine());
      case Event.Simple.CRASH -> {
        machine = null;
        watch = null;
        deadlines.clear();
      }
      case Event.Simple.RESTART -> {
        machine = algorithm().newMachine(place);
        Driver.restart(machine);
      }
      default -> throw new IllegalArgumentException("No machine sees " + event);
    }
  }

  Frozen freeze(Freezer freezer) {
    return freezer.freeze(self(), machine, deadlines, watch, disk, idsDrawn);
  }

  NodeId self() {
    return place.self();
  }

  boolean isUp() {
    return machine != null;
  }

  /** Only while the process is up. */
  Machine<?> machine() {
    return Objects.requireNonNull(machine);
  }

  boolean isStartPending() {
    return machine != null && Driver.isStartPending(machine);
  }

  boolean isLeader() {
    return machine != null && machine.isLeader();
  }

  boolean answersYes(Watch asked) {
    return asked.question() == Watch.Question.LEADING ? isLeader() : isUp();
  }

  /** When each timer that is set falls due. While the clock stands at 0, that is its length. */
  SortedMap<Enum<?>, Long> deadlines() {
    return deadlines;
  }

  @Nullable Watch watching() {
    return watch;
  }

  List<Outgoing> sent() {
    return sent;
  }

  List<Record> announced() {
    return announced;
  }

  List<String> rules() {
    return rules;
  }

  private Algorithm algorithm() {
    return place.setup().algorithm();
  }

  @Override
  public long nowNanos() {
    return clock.getAsLong();
  }

  @Override
  public long randomId() {
    return Hashing.combine(Hashing.combine(0, self().index()), idsDrawn++);
  }

  @Override
  public void send(NodeId to, Record message) {
    if (sent.size() == MAX_SENDS_IN_A_STEP) {
      throw new IllegalStateException("over " + MAX_SENDS_IN_A_STEP + " messages in one step");
    }
    sent.add(
        new Outgoing(
            Objects.requireNonNull(to, "the receiver is null"),
            Objects.requireNonNull(message, "the message is null")));
  }

  @Override
  public void setTimer(Enum<?> timer, long delayNanos) {
    // Where any timer may fire first, keeping its length would only split equal states.
    boolean lengthMatters = algorithm().timing() != Algorithm.Timing.ASYNCHRONOUS;
    deadlines.put(timer, lengthMatters ? nowNanos() + Math.max(0, delayNanos) : 0);
  }

  @Override
  public void cancelTimer(Enum<?> timer) {
    deadlines.remove(timer);
  }

  @Override
  public void watch(@Nullable Watch question) {
    watch = question;
  }

  @Override
  public void save(Record state) {
    disk = state;
  }

  @Override
  public <T extends Record> @Nullable T saved(Class<T> type) {
    return type.cast(disk);
  }

  @Override
  public void announce(Record announcement) {
    announced.add(announcement);
  }

  @Override
  public void rule(String name) {
    rules.add(name);
  }

  record Outgoing(NodeId to, Record message) {}
}
