package dev.caucus.check;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Fault;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Watch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of an algorithm that reads clocks. Left alone it is punctual: messages arrive at once and
 * oldest first, and timers fire on time. At each step it also offers departures from that schedule.
 */
final class TimedRun {
  private final Setup setup;
  private final CheckOptions options;
  private final long outageNanos;
  private final History history;
  private final Execution execution;
  private final List<Move> schedule = new ArrayList<>();

  /** For each process that is paused or cut off, the move that will end that. */
  private final Map<NodeId, Move> outages = new HashMap<>();

  private int crashes;
  private int restarts;

  TimedRun(Setup setup, CheckOptions options, long outageNanos) {
    this.setup = setup;
    this.options = options;
    this.outageNanos = outageNanos;
    this.history = new History(setup);
    this.execution = history.execution();
    execution.crashAtStart(options.down);
  }

  Execution execution() {
    return execution;
  }

  List<Move> schedule() {
    return schedule;
  }

  /** Returns what went wrong if a machine threw. */
  @Nullable Finding make(Move move) {
    schedule.add(move);
    switch (move.event()) {
      case Event.Simple.CRASH -> crashes++;
      case Event.Simple.RESTART -> restarts++;
      case Event.Simple.PAUSE -> endLater(move, Event.Simple.RESUME);
      case Event.Simple.ISOLATE -> endLater(move, Event.Simple.RECONNECT);
      case Event.Simple.RESUME, Event.Simple.RECONNECT -> outages.remove(move.process());
      default -> {}
    }
    return execution.make(move);
  }

  private void endLater(Move begin, Event end) {
    outages.put(begin.process(), new Move(begin.process(), end, begin.timeNanos() + outageNanos));
  }

  @Nullable Finding brokenHistory() {
    return history.finding();
  }

  /** Of all but the processes and the messages. */
  Frozen freezeFaults(Freezer freezer) {
    return freezer.freeze(execution.nowNanos(), crashes, restarts, outages);
  }

  /** Null if nothing will ever happen again. */
  @Nullable Move punctualMove() {
    for (NodeId process : setup.processes()) {
      if (execution.process(process).isStartPending() && !isPaused(process)) {
        return now(process, Event.Simple.START);
      }
    }
    for (Execution.Message message : execution.inFlight()) {
      if (!isPaused(message.to())) {
        return arrivalOf(message);
      }
    }
    Move earliest = null;
    for (NodeId process : setup.processes()) {
      Move due = nextDue(process);
      if (due != null && (earliest == null || due.timeNanos() < earliest.timeNanos())) {
        earliest = due;
      }
    }
    return earliest;
  }

  private @Nullable Move nextDue(NodeId self) {
    Move due = outages.get(self);
    if (isPaused(self)) {
      return due;
    }
    HostedProcess process = execution.process(self);
    Watch watch = process.watching();
    if (watch != null && !execution.process(watch.peer()).answersYes(watch)) {
      boolean isUp = execution.process(watch.peer()).isUp();
      Suspicion.Cause cause = isUp ? Suspicion.Cause.NOT_LEADING : Suspicion.Cause.SILENT;
      return now(self, Event.Suspect.of(watch, cause, List.of()));
    }
    for (Map.Entry<Enum<?>, Long> timer : process.deadlines().entrySet()) {
      long time = Math.max(timer.getValue(), execution.nowNanos());
      if (due == null || time < due.timeNanos()) {
        due = new Move(self, new Event.Fire(timer.getKey()), time);
      }
    }
    return due;
  }

  /** What may happen in place of the punctual move. A departure is one move, or two in a row. */
  List<List<Move>> departures(Move punctual) {
    List<List<Move>> departures = new ArrayList<>();
    addOvertakings(punctual, departures);
    if (punctual.event() instanceof Event.Receive receive
        && tolerates(Fault.LOSS)
        && !receive.from().equals(punctual.process())) {
      departures.add(List.of(now(punctual.process(), new Event.Lose(receive.from(), 0))));
    }
    if (punctual.timeNanos() == execution.nowNanos()) {
      addCrashes(punctual.process(), departures);
    } else {
      for (NodeId process : setup.processes()) {
        addCrashes(process, departures);
        addDisturbances(process, departures);
      }
    }
    return departures;
  }

  // Only events of the same process can change what comes of the punctual one.
  private void addOvertakings(Move punctual, List<List<Move>> departures) {
    NodeId self = punctual.process();
    if (!(punctual.event() instanceof Event.Receive first)) {
      return;
    }
    Set<NodeId> senders = new HashSet<>(Set.of(first.from()));
    for (Execution.Message message : execution.inFlight()) {
      if (message.to().equals(self) && senders.add(message.from())) {
        departures.add(List.of(arrivalOf(message)));
      }
    }
    for (Map.Entry<Enum<?>, Long> timer : execution.process(self).deadlines().entrySet()) {
      if (timer.getValue() <= execution.nowNanos()) {
        departures.add(List.of(now(self, new Event.Fire(timer.getKey()))));
      }
    }
  }

  private void addCrashes(NodeId process, List<List<Move>> departures) {
    boolean mayRestart = restarts < options.restarts;
    if (!execution.process(process).isUp()) {
      if (mayRestart) {
        departures.add(List.of(now(process, Event.Simple.RESTART)));
      }
    } else if (crashes < options.crashes && mayFail(process)) {
      Move crash = now(process, Event.Simple.CRASH);
      departures.add(List.of(crash));
      if (mayRestart) {
        departures.add(List.of(crash, now(process, Event.Simple.RESTART)));
      }
    }
  }

  private void addDisturbances(NodeId process, List<List<Move>> departures) {
    if (!execution.process(process).isUp() || !mayFail(process)) {
      return;
    }
    if (tolerates(Fault.PAUSE)) {
      departures.add(List.of(now(process, Event.Simple.PAUSE)));
    }
    if (tolerates(Fault.PARTITION) && !execution.isPartitioned()) {
      departures.add(List.of(now(process, Event.Simple.ISOLATE)));
    }
    if (!process.isHelper()) {
      for (String action : algorithm().actions()) {
        departures.add(List.of(now(process, new Event.Input(action))));
      }
    }
  }

  private boolean mayFail(NodeId process) {
    return algorithm().mayFail(setup, process) && !outages.containsKey(process);
  }

  private boolean tolerates(Fault fault) {
    return algorithm().tolerates().contains(fault);
  }

  private Algorithm algorithm() {
    return setup.algorithm();
  }

  private boolean isPaused(NodeId process) {
    Move end = outages.get(process);
    return end != null && end.event() == Event.Simple.RESUME;
  }

  private Move arrivalOf(Execution.Message message) {
    return now(message.to(), new Event.Receive(message.from(), message.content()));
  }

  private Move now(NodeId process, Event event) {
    return new Move(process, event, execution.nowNanos());
  }
}
