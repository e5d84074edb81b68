package dev.caucus.algorithms;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Election on a one-way ring, after Chang and Roberts (1979), in the version that courses teach.
 *
 * <p>Assumes distinct ids, FIFO channels and no failures. An id travels until it meets a process
 * that has seen a higher one, so only the highest initiator's comes home. A sleeper that has passed
 * an id on never stands itself; compare {@link Krakowiak}.
 *
 * <p>Invariant: at most one leader. Cost: from N+k-1 to kN - k(k-1)/2 ELECT, and N END.
 */
public final class ChangRoberts implements ElectsHighest {
  /** Also the messages of {@link Krakowiak}. */
  public sealed interface Message {}

  public record Elect(NodeId id) implements Message {}

  public record End(NodeId leader) implements Message {}

  @Override
  public String name() {
    return "chang-roberts";
  }

  @Override
  public String summary() {
    return "Election on a one-way ring; the highest initiator wins.";
  }

  @Override
  public Shape shape() {
    return Shape.RING;
  }

  @Override
  public Class<?> messageType() {
    return Message.class;
  }

  @Override
  public Machine<?> newMachine(Place place) {
    return new Node(place);
  }

  @Override
  public List<NodeId> contenders(Setup setup, List<Report> reports) {
    return setup.initiators();
  }

  @Override
  public Optional<Bound> bound(Setup setup) {
    double n = setup.nodes().size();
    double k = setup.initiators().size();
    return Optional.of(new Bound("(k+1)N - k(k-1)/2", (k + 1) * n - k * (k - 1) / 2));
  }

  static class Node extends Rules<Message> {
    Node(Place place) {
      super(place);
    }

    @Override
    protected void onStart() {
      stand();
    }

    @Override
    protected void onMessage(NodeId from, Message message) {
      onElectionMessage(message);
    }

    @Override
    void sendOn(Message message) {
      send(next(), message);
    }
  }

  /** The election alone, for any machine that needs a leader and has messages of type M. */
  abstract static class Rules<M> extends Machine<M> {
    /** M in the usual notation. None is not 0, because 0 is an id like any other. */
    @Nullable NodeId highest;

    Rules(Place place) {
      super(place);
    }

    /** Sends to the next process in the ring. */
    abstract void sendOn(Message message);

    final void stand() {
      rule("stand");
      pass(new Elect(self()));
    }

    final void onElectionMessage(Message message) {
      switch (message) {
        case Elect elect -> onElect(elect);
        case End end -> onEnd(end);
      }
    }

    void onElect(Elect elect) {
      if (elect.id().equals(self())) {
        rule("own id is back: win");
        setLeader(self());
        sendOn(new End(self()));
      } else {
        onRival(elect);
      }
    }

    void onRival(Elect elect) {
      if (highest == null || elect.id().outranks(highest)) {
        rule("highest id so far: pass it on");
        pass(elect);
      } else {
        rule("lower id: drop it");
      }
    }

    final void pass(Elect elect) {
      highest = elect.id();
      sendOn(elect);
    }

    private void onEnd(End end) {
      if (end.leader().equals(self())) {
        rule("all have been told");
      } else {
        rule("learn the leader");
        setLeader(end.leader());
        sendOn(end);
      }
    }

    @Override
    public Appearance appearance() {
      if (leader() != null) {
        return super.appearance();
      }
      return Appearance.of(
          highest == null ? "asleep" : highest.equals(self()) ? "candidate" : "beaten");
    }
  }
}
