package dev.caucus.check;

import dev.caucus.check.GlobalState.Counter;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Watch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The model of the network: lists all that can happen next in a state, and where each move leads.
 * The list is reused, so it holds only until the next call of {@link #expand}.
 */
final class Successors {
  private final Setup setup;
  private final CheckOptions options;
  private final LocalStates locals;
  private final List<Algorithm.Input> script;
  private final boolean timersWaitForMessages;
  private final List<Successor> pool = new ArrayList<>();
  private int count;
  private int ordinaryCount;

  Successors(Setup setup, CheckOptions options, LocalStates locals) {
    this.setup = setup;
    this.options = options;
    this.locals = locals;
    this.script = setup.algorithm().script(setup);
    this.timersWaitForMessages = setup.algorithm().timing() == Algorithm.Timing.TIMEOUTS;
  }

  void expand(GlobalState state) {
    count = 0;
    starts(state);
    deliveries(state);
    suspicions(state);
    timers(state);
    if (count == 0) {
      nextInput(state);
    }
    ordinaryCount = count;
    faults(state);
    for (int i = 0; i < count; i++) {
      pool.get(i).state.seal();
    }
  }

  int count() {
    return count;
  }

  /** How many come before the faults. Faults may never happen, so with none the run is quiet. */
  int ordinaryCount() {
    return ordinaryCount;
  }

  Successor get(int index) {
    return pool.get(index);
  }

  private void starts(GlobalState state) {
    for (NodeId process : setup.processes()) {
      if (state.local(process).process.isStartPending()) {
        add(state, process, Event.Simple.START);
      }
    }
  }

  private void deliveries(GlobalState state) {
    int lastChannel = -1;
    for (int position = 0; position < state.messageCount(); position++) {
      Envelope envelope = state.message(position);
      if (envelope.channel != lastChannel) {
        lastChannel = envelope.channel;
        LocalState receiver = state.local(envelope.to);
        if (!receiver.process.isStartPending()) {
          Successor next = open(state, envelope.to, envelope.arrival);
          next.state.remove(position);
          next.apply(locals.receive(receiver, envelope));
        }
      }
    }
  }

  private void suspicions(GlobalState state) {
    for (NodeId process : setup.processes()) {
      Watch watch = state.local(process).process.watching();
      if (watch == null || isHealthy(state, watch)) {
        continue;
      }
      if (state.isUp(watch.peer())) {
        add(state, process, Event.Suspect.of(watch, Suspicion.Cause.NOT_LEADING, List.of()));
      } else {
        List<NodeId> down = setup.processes().stream().filter(p -> !state.isUp(p)).toList();
        add(state, process, Event.Suspect.of(watch, Suspicion.Cause.CLOSED, down));
        add(state, process, Event.Suspect.of(watch, Suspicion.Cause.SILENT, List.of()));
      }
    }
  }

  private static boolean isHealthy(GlobalState state, Watch watch) {
    return state.local(watch.peer()).process.answersYes(watch);
  }

  // Where any timer may fire first, all have length 0.
  private void timers(GlobalState state) {
    if (timersWaitForMessages && state.messageCount() > 0) {
      return;
    }
    long shortest = Long.MAX_VALUE;
    for (NodeId process : setup.processes()) {
      for (LocalState.Timer timer : state.local(process).timers) {
        shortest = Math.min(shortest, timer.lengthNanos());
      }
    }
    if (shortest == Long.MAX_VALUE) {
      return;
    }
    for (NodeId process : setup.processes()) {
      for (LocalState.Timer timer : state.local(process).timers) {
        if (timer.lengthNanos() == shortest) {
          add(state, process, timer.firing());
        }
      }
    }
  }

  // Inputs for a node that is down are passed over.
  private void nextInput(GlobalState state) {
    for (int line = state.get(Counter.INPUTS); line < script.size(); line++) {
      Algorithm.Input input = script.get(line);
      if (state.isUp(input.node())) {
        add(state, input.node(), new Event.Input(input.action())).set(Counter.INPUTS, line + 1);
        return;
      }
    }
  }

  private void faults(GlobalState state) {
    if (state.get(Counter.CRASHES) < options.crashes) {
      crashes(state);
    }
    if (state.get(Counter.CRASHES) > 0) {
      losses(state);
    }
    if (state.get(Counter.RESTARTS) < options.restarts) {
      restarts(state);
    }
    if (state.get(Counter.FALSE_SUSPICIONS) < options.falseSuspicions) {
      falseSuspicions(state);
    }
  }

  private void crashes(GlobalState state) {
    boolean isLastNode = setup.nodes().stream().filter(state::isUp).count() == 1;
    for (NodeId process : setup.processes()) {
      boolean isSpared = isLastNode && !process.isHelper();
      if (state.isUp(process) && !isSpared && setup.algorithm().mayFail(setup, process)) {
        GlobalState next = add(state, process, Event.Simple.CRASH);
        next.increment(Counter.CRASHES);
        next.removeAllTo(process);
      }
    }
  }

  // What a process sent last may not have left it when it crashed.
  private void losses(GlobalState state) {
    int oldest = 0;
    for (int position = 0; position < state.messageCount(); position++) {
      Envelope envelope = state.message(position);
      int after = position + 1;
      if (after == state.messageCount() || state.message(after).channel != envelope.channel) {
        NodeId sender = envelope.arrival.from();
        if (!state.isUp(sender)) {
          Event loss = new Event.Lose(sender, position - oldest);
          open(state, envelope.to, loss).state.remove(position);
        }
        oldest = after;
      }
    }
  }

  private void restarts(GlobalState state) {
    for (NodeId process : setup.processes()) {
      if (!state.isUp(process)) {
        add(state, process, Event.Simple.RESTART).increment(Counter.RESTARTS);
      }
    }
  }

  private void falseSuspicions(GlobalState state) {
    for (NodeId process : setup.processes()) {
      Watch watch = state.local(process).process.watching();
      if (watch != null && isHealthy(state, watch)) {
        add(state, process, Event.Suspect.of(watch, Suspicion.Cause.SILENT, List.of()))
            .increment(Counter.FALSE_SUSPICIONS);
      }
    }
  }

  private GlobalState add(GlobalState state, NodeId process, Event event) {
    Successor next = open(state, process, event);
    next.apply(locals.react(state.local(process), event));
    return next.state;
  }

  private Successor open(GlobalState state, NodeId process, Event event) {
    if (count == pool.size()) {
      pool.add(new Successor(new GlobalState(setup, locals), process, event));
    }
    Successor next = pool.get(count++);
    next.state.copyFrom(state);
    next.process = process;
    next.event = event;
    next.failure = null;
    return next;
  }

  /** One move, and the state after it. */
  static final class Successor {
    final GlobalState state;
    @Nullable Finding failure;
    private NodeId process;
    private Event event;

    private Successor(GlobalState state, NodeId process, Event event) {
      this.state = state;
      this.process = process;
      this.event = event;
    }

    Move move() {
      return new Move(process, event, 0);
    }

    private void apply(LocalState.Reaction reaction) {
      failure = reaction.failure();
      state.setLocal(reaction.next());
      List<Envelope> sent = reaction.sent();
      for (int i = 0; i < sent.size(); i++) {
        if (state.isUp(sent.get(i).to)) {
          state.add(sent.get(i));
        }
      }
    }
  }
}
