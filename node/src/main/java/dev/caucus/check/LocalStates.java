package dev.caucus.check;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the states of single processes and the messages between them. Millions of states of a run
 * are made of a few hundred of these, so a handler runs once for each state and event, and the
 * search itself only moves numbers about.
 */
final class LocalStates {
  private final Setup setup;
  private final Tally tally;
  private final Freezer freezer = new Freezer();
  private final List<LocalState> states = new ArrayList<>();
  private final Map<Frozen, LocalState> statesByValue = new HashMap<>();
  private final List<Envelope> envelopes = new ArrayList<>();
  private final Map<Frozen, Envelope> envelopesByValue = new HashMap<>();

  LocalStates(Setup setup, Tally tally) {
    this.setup = setup;
    this.tally = tally;
  }

  LocalState state(int id) {
    return states.get(id);
  }

  Envelope envelope(int id) {
    return envelopes.get(id);
  }

  LocalState first(NodeId process) {
    return intern(fresh(process), null);
  }

  LocalState.Reaction react(LocalState state, Event event) {
    return state.toOtherEvents.computeIfAbsent(event, any -> runHandler(state, event));
  }

  LocalState.Reaction receive(LocalState state, Envelope envelope) {
    LocalState.Reaction reaction = state.toMessages.get(envelope);
    if (reaction == null) {
      reaction = runHandler(state, envelope.arrival);
      state.toMessages.put(envelope, reaction);
    }
    return reaction;
  }

  private LocalState.Reaction runHandler(LocalState state, Event event) {
    HostedProcess process = rebuild(state);
    if (!state.hasReacted() && !process.freeze(freezer).equals(state.frozen)) {
      throw new InputException(
          ("Process %s of %s reached two different states on the same events; keep its state in"
                  + " its own fields, leave messages unchanged, and take time and chance only from"
                  + " nowNanos() and randomId().")
              .formatted(state.self(), setup.algorithm().name()));
    }
    Finding failure = process.handle(event);
    if (failure != null) {
      return new LocalState.Reaction(state, List.of(), failure);
    }
    tally.handled(process);
    List<Envelope> sent = process.sent().stream().map(out -> intern(state.self(), out)).toList();
    return new LocalState.Reaction(
        intern(process, new LocalState.Origin(state, event)), sent, null);
  }

  // Replaying is exact for any machine, where a copy by reflection would trip over lambdas.
  private HostedProcess rebuild(LocalState state) {
    Deque<Event> history = new ArrayDeque<>();
    for (var origin = state.origin; origin != null; origin = origin.before().origin) {
      history.push(origin.event());
    }
    HostedProcess process = fresh(state.self());
    history.forEach(process::handle);
    return process;
  }

  private HostedProcess fresh(NodeId process) {
    return new HostedProcess(setup, process, () -> 0);
  }

  private LocalState intern(HostedProcess process, LocalState.@Nullable Origin origin) {
    return statesByValue.computeIfAbsent(
        process.freeze(freezer),
        frozen -> {
          states.add(new LocalState(states.size(), process, frozen, origin));
          return states.getLast();
        });
  }

  private Envelope intern(NodeId from, HostedProcess.Outgoing out) {
    return envelopesByValue.computeIfAbsent(
        freezer.freeze(from, out),
        frozen -> {
          Event.Receive arrival = new Event.Receive(from, out.message());
          envelopes.add(
              new Envelope(envelopes.size(), out.to(), arrival, setup.processes().size()));
          return envelopes.getLast();
        });
  }
}
