package dev.caucus.check;

import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run on machines of its own, which makes the moves that it is told to. */
final class Execution implements Invariant.World {
  private final Setup setup;
  private final Observer observer;
  private final List<HostedProcess> processes = new ArrayList<>();
  private final List<Message> inFlight = new ArrayList<>();
  private final BitSet isolated = new BitSet();
  private long nowNanos;
  private long lastMessageId;

  Execution(Setup setup, Observer observer) {
    this.setup = setup;
    this.observer = observer;
    for (NodeId process : setup.processes()) {
      processes.add(new HostedProcess(setup, process, this::nowNanos));
    }
  }

  void crashAtStart(List<String> names) {
    names.stream()
        .distinct()
        .forEach(name -> make(new Move(setup.node(name), Event.Simple.CRASH, 0)));
  }

  /** Returns what went wrong if a machine threw. */
  @Nullable Finding make(Move move) {
    nowNanos = move.timeNanos();
    NodeId self = move.process();
    switch (move.event()) {
      case Event.Receive receive -> {
        return handle(move, take(receive.from(), self, 0).id());
      }
      case Event.Lose lose -> observer.lost(take(lose.from(), self, lose.position()));
      case Event.Simple.CRASH -> {
        process(self).handle(move.event());
        observer.disturbed(move);
      }
      case Event.Simple.ISOLATE, Event.Simple.RECONNECT -> {
        isolated.set(self.index(), move.event() == Event.Simple.ISOLATE);
        observer.disturbed(move);
      }
      case Event.Simple.PAUSE, Event.Simple.RESUME -> observer.disturbed(move);
      default -> {
        return handle(move, 0);
      }
    }
    dropUndeliverable();
    return null;
  }

  private @Nullable Finding handle(Move move, long messageId) {
    HostedProcess process = process(move.process());
    Finding failure = process.handle(move.event());
    int earlier = inFlight.size();
    for (HostedProcess.Outgoing out : process.sent()) {
      inFlight.add(new Message(++lastMessageId, process.self(), out.to(), out.message()));
    }
    observer.handled(move, process, messageId, inFlight.subList(earlier, inFlight.size()));
    if (failure == null && inFlight.size() > earlier) {
      dropUndeliverable();
    }
    return failure;
  }

  private Message take(NodeId from, NodeId to, int position) {
    int passed = 0;
    for (int i = 0; ; i++) {
      Message message = inFlight.get(i);
      if (message.from().equals(from) && message.to().equals(to) && passed++ == position) {
        return inFlight.remove(i);
      }
    }
  }

  private void dropUndeliverable() {
    for (var messages = inFlight.iterator(); messages.hasNext(); ) {
      Message message = messages.next();
      boolean isCut = isolated.get(message.from().index()) != isolated.get(message.to().index());
      if (isCut || !process(message.to()).isUp()) {
        messages.remove();
        observer.lost(message);
      }
    }
  }

  boolean isPartitioned() {
    return !isolated.isEmpty();
  }

  long nowNanos() {
    return nowNanos;
  }

  HostedProcess process(NodeId process) {
    return processes.get(process.index());
  }

  /** Oldest first. */
  List<Message> inFlight() {
    return inFlight;
  }

  @Override
  public Setup setup() {
    return setup;
  }

  @Override
  public List<Machine<?>> machines() {
    List<Machine<?>> machines = new ArrayList<>(processes.size());
    for (HostedProcess process : processes) {
      if (process.isUp()) {
        machines.add(process.machine());
      }
    }
    return machines;
  }

  @Override
  public List<Record> messagesInFlight() {
    return inFlight.stream().map(Message::content).toList();
  }

  record Message(long id, NodeId from, NodeId to, Record content) {}

  /** Hears of each thing that happens, just after it has. */
  interface Observer {
    default void handled(Move move, HostedProcess process, long messageId, List<Message> sent) {}

    default void disturbed(Move move) {}

    default void lost(Message message) {}
  }
}
