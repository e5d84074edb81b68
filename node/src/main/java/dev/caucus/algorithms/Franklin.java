package dev.caucus.algorithms;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Driver;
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
 * Election on a two-way ring, after Franklin (1982).
 *
 * <p>Assumes distinct ids, FIFO channels and no failures. Initiators are white and the others
 * black. In each round a white process compares its id with the nearest white on either side, and
 * turns black unless it beats both. That only earns another round: the leader is the one whose own
 * id comes back, and it is the highest initiator.
 *
 * <p>Invariant: at most one leader. Cost: 2N VALUE in each of at most floor(log2 k) + 1 rounds, and
 * N END.
 */
public final class Franklin implements ElectsHighest {
  public sealed interface Message {}

  /** It carries its direction, because in a ring of 1 or 2 the sender does not tell it. */
  public record Value(NodeId id, Direction direction) implements Message {}

  public record End(NodeId leader) implements Message {}

  public enum Direction {
    FORWARD,
    BACKWARD
  }

  enum Colour {
    WHITE,
    BLACK
  }

  @Override
  public String name() {
    return "franklin";
  }

  @Override
  public String summary() {
    return "Election on a two-way ring, in rounds that each halve the candidates.";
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
    int rounds = Integer.SIZE - Integer.numberOfLeadingZeros(setup.initiators().size());
    return Optional.of(
        new Bound("2N(floor(log2 k) + 1) + N", (2.0 * rounds + 1) * setup.nodes().size()));
  }

  static class Node extends Machine<Message> {
    private Colour colour = Colour.BLACK;

    // The textbook has a queue for each side. One of them is always empty, and the other holds at
    // most this round's value and the next's, so two fields do for both.
    @Nullable Value queued;
    @Nullable Value queuedNext;

    Node(Place place) {
      super(place);
    }

    @Override
    protected void onStart() {
      rule("stand");
      colour = Colour.WHITE;
      beginRound();
    }

    @Override
    protected void onMessage(NodeId from, Message message) {
      switch (message) {
        case Value value -> onValue(value);
        case End end -> onEnd(end);
      }
    }

    private void onValue(Value value) {
      if (colour == Colour.BLACK) {
        rule("black: pass it on");
        pass(value);
      } else if (queued == null) {
        rule("wait for the other side");
        queued = value;
      } else if (areFromOneSide(queued, value)) {
        rule("keep it for the next round");
        queuedNext = value;
      } else {
        NodeId other = queued.id();
        queued = queuedNext;
        queuedNext = null;
        endRound(other, value.id());
      }
    }

    boolean areFromOneSide(Value first, Value second) {
      return first.direction() == second.direction();
    }

    void endRound(NodeId a, NodeId b) {
      if (a.equals(self())) {
        rule("own id is back: win");
        win();
      } else if (a.outranks(self()) || b.outranks(self())) {
        rule("beaten: turn black");
        turnBlack();
      } else {
        rule("beats both sides: next round");
        beginRound();
      }
    }

    final void beginRound() {
      pass(new Value(self(), Direction.FORWARD));
      pass(new Value(self(), Direction.BACKWARD));
    }

    void turnBlack() {
      colour = Colour.BLACK;
      if (queued != null) {
        pass(queued);
        queued = null;
      }
    }

    final void win() {
      setLeader(self());
      send(next(), new End(self()));
    }

    private void pass(Value value) {
      send(value.direction() == Direction.FORWARD ? next() : previous(), value);
    }

    private void onEnd(End end) {
      if (end.leader().equals(self())) {
        rule("all have been told");
      } else {
        rule("learn the leader");
        setLeader(end.leader());
        send(next(), end);
      }
    }

    @Override
    public Appearance appearance() {
      if (leader() != null) {
        return super.appearance();
      }
      if (colour == Colour.WHITE) {
        return Appearance.of("candidate");
      }
      return Appearance.of(isInitiator() && !Driver.isStartPending(this) ? "beaten" : "asleep");
    }
  }
}
