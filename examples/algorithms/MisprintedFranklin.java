import dev.caucus.machine.Election;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Shape;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Franklin's election as it is often misprinted: "greater than both neighbours, so leader". It is
 * wrong on purpose, and docs/your-own-algorithm.md finds the fault and corrects it.
 */
public class MisprintedFranklin implements Election {
  sealed interface Message {}

  record Value(NodeId id, boolean forward) implements Message {}

  record End(NodeId leader) implements Message {}

  @Override
  public String name() {
    return "my-franklin";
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

  static class Node extends Machine<Message> {
    private final Queue<Value> fromPrevious = new ArrayDeque<>();
    private final Queue<Value> fromNext = new ArrayDeque<>();
    private boolean candidate;

    Node(Place place) {
      super(place);
    }

    @Override
    protected void onStart() {
      candidate = true;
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
      if (!candidate) {
        pass(value);
        return;
      }
      (value.forward() ? fromPrevious : fromNext).add(value);
      if (!fromPrevious.isEmpty() && !fromNext.isEmpty()) {
        endRound(fromPrevious.remove().id(), fromNext.remove().id());
      }
    }

    private void endRound(NodeId a, NodeId b) {
      if (a.outranks(self()) || b.outranks(self())) {
        rule("beaten");
        withdraw();
      } else {
        rule("greater than both neighbours, so leader");
        win();
      }
    }

    private void beginRound() {
      pass(new Value(self(), true));
      pass(new Value(self(), false));
    }

    private void withdraw() {
      candidate = false;
      passAll(fromPrevious);
      passAll(fromNext);
    }

    private void win() {
      setLeader(self());
      send(next(), new End(self()));
    }

    private void onEnd(End end) {
      if (!end.leader().equals(self())) {
        setLeader(end.leader());
        send(next(), end);
      }
    }

    private void passAll(Queue<Value> waiting) {
      while (!waiting.isEmpty()) {
        pass(waiting.remove());
      }
    }

    private void pass(Value value) {
      send(value.forward() ? next() : previous(), value);
    }
  }
}
