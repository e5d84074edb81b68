package dev.caucus.algorithms;

import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import java.util.List;
import java.util.Optional;

/**
 * Krakowiak's version of {@link ChangRoberts}, which differs in one rule: a lower id wakes a
 * sleeper, and the sleeper stands itself.
 *
 * <p>Assumes distinct ids, FIFO channels and no failures. The highest id of the whole ring wins,
 * initiator or not.
 *
 * <p>Invariant: at most one leader. Cost: at most N(N+1)/2 ELECT, or 2N-1 with one initiator, and N
 * END.
 */
public final class Krakowiak implements ElectsHighest {
  @Override
  public String name() {
    return "krakowiak";
  }

  @Override
  public String summary() {
    return "Election on a one-way ring; the highest id wins, initiator or not.";
  }

  @Override
  public Shape shape() {
    return Shape.RING;
  }

  @Override
  public Class<?> messageType() {
    return ChangRoberts.Message.class;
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
    return Optional.of(
        setup.initiators().size() == 1
            ? new Bound("3N-1", 3 * n - 1)
            : new Bound("N(N+3)/2", n * (n + 3) / 2));
  }

  /** It is awake once it has sent an id, that is, once {@code highest} is set. */
  static class Node extends ChangRoberts.Node {
    Node(Place place) {
      super(place);
    }

    @Override
    void onRival(ChangRoberts.Elect elect) {
      if (elect.id().outranks(self())) {
        rule("higher id: pass it on");
        pass(elect);
      } else if (highest == null) {
        rule("woken by a lower id");
        stand();
      } else {
        rule("lower id: drop it");
      }
    }
  }
}
