package dev.caucus.check;

import dev.caucus.machine.NodeId;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One distinct state of one process, and the reactions to events that are known from it. */
final class LocalState {
  final int id;

  /** Stands for every process in this state, and never handles another event. */
  final HostedProcess process;

  final Frozen frozen;

  /** How the state was first reached; null for the first of a process. */
  final @Nullable Origin origin;

  final List<Timer> timers;

  final IdentityHashMap<Envelope, Reaction> toMessages = new IdentityHashMap<>(4);
  final Map<Event, Reaction> toOtherEvents = new HashMap<>();

  LocalState(int id, HostedProcess process, Frozen frozen, @Nullable Origin origin) {
    this.id = id;
    this.process = process;
    this.frozen = frozen;
    this.origin = origin;
    this.timers =
        process.deadlines().entrySet().stream()
            .map(timer -> new Timer(new Event.Fire(timer.getKey()), timer.getValue()))
            .toList();
  }

  boolean hasReacted() {
    return !toMessages.isEmpty() || !toOtherEvents.isEmpty();
  }

  NodeId self() {
    return process.self();
  }

  record Origin(LocalState before, Event event) {}

  record Timer(Event.Fire firing, long lengthNanos) {}

  /** What one event makes of a state. If the machine threw, the state stays as it was. */
  record Reaction(LocalState next, List<Envelope> sent, @Nullable Finding failure) {}
}
