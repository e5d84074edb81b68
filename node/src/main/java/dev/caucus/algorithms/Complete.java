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

/**
 * Election on a complete graph: everybody tells everybody, and each takes the highest id.
 *
 * <p>Assumes distinct ids and no failures. A process that is no initiator wakes on its first
 * message; without that, all would wait for its id for ever.
 *
 * <p>Invariant: at most one leader. Cost: exactly N(N-1) ID, and no announcement.
 */
public final class Complete implements ElectsHighest {
  public sealed interface Message {}

  public record Id(NodeId id) implements Message {}

  @Override
  public String name() {
    return "complete";
  }

  @Override
  public String summary() {
    return "Election on a complete graph, where everybody tells everybody.";
  }

  @Override
  public Shape shape() {
    return Shape.COMPLETE;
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
    return setup.nodes();
  }

  @Override
  public Optional<Bound> bound(Setup setup) {
    double n = setup.nodes().size();
    return Optional.of(new Bound("N(N-1)", n * (n - 1)));
  }

  static class Node extends Machine<Message> {
    private boolean awake;
    private int heard;
    private NodeId highest;

    Node(Place place) {
      super(place);
      highest = place.self();
    }

    @Override
    protected void onStart() {
      wake();
      decideIfAllHeard();
    }

    @Override
    protected void onMessage(NodeId from, Message message) {
      if (!awake) {
        wake();
      }
      rule("note the id");
      NodeId id = ((Id) message).id();
      heard++;
      if (id.outranks(highest)) {
        highest = id;
      }
      decideIfAllHeard();
    }

    void wake() {
      rule("wake: tell everybody");
      awake = true;
      sendAll(neighbours(), new Id(self()));
    }

    private void decideIfAllHeard() {
      if (heard == setup().nodes().size() - 1) {
        rule("all heard: the highest leads");
        setLeader(highest);
      }
    }

    @Override
    public Appearance appearance() {
      if (leader() != null) {
        return super.appearance();
      }
      return Appearance.of(!awake ? "asleep" : highest.equals(self()) ? "candidate" : "beaten");
    }
  }
}
