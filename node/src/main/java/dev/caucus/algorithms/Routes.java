package dev.caucus.algorithms;

import static java.util.Objects.requireNonNull;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Appearance;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.machine.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Routing tables by distributed Bellman-Ford, with the termination detection of Dijkstra and
 * Scholten (1980). The initiators are the destinations, and each has a computation of its own.
 *
 * <p>Assumes a connected graph, FIFO channels, no negative cost and no failures. Costs may be zero,
 * and may differ by direction: a process adds the cost from itself to the sender, which gives
 * distances to the destination. Every DIST is acknowledged, but the one that made a process active
 * (from its boss) only when all of its own have been.
 *
 * <p>Invariant: once a destination has declared the end, nothing about it is in flight. Cost: at
 * least 2E DIST for each destination, exponentially many on the worst schedule, and as many ACK.
 */
public final class Routes implements Algorithm {
  public sealed interface Message {
    NodeId destination();
  }

  public record Dist(NodeId destination, double cost) implements Message {}

  public record Ack(NodeId destination) implements Message {}

  /** The way to one destination. At the destination itself it goes via nobody. */
  public record Route(double cost, @Nullable NodeId via) {}

  /**
   * What one process has found.
   *
   * @param routes in the order of the initiators; empty until it has a route to each
   * @param finished false for a destination that has not declared the end
   */
  public record RoutingTable(List<Route> routes, boolean finished) {}

  /** Destinations times links. It bounds both the tables and the messages in flight. */
  private static final long MAX_WORK = 5_000_000;

  @Override
  public String name() {
    return "routes";
  }

  @Override
  public String summary() {
    return "Routing tables by distributed Bellman-Ford; the initiators are the destinations.";
  }

  @Override
  public Shape shape() {
    return Shape.GRAPH;
  }

  @Override
  public Class<?> messageType() {
    return Message.class;
  }

  @Override
  public Optional<Class<? extends Record>> outputType() {
    return Optional.of(RoutingTable.class);
  }

  @Override
  public Machine<?> newMachine(Place place) {
    return new Node(place);
  }

  @Override
  public void validate(Setup setup) {
    int links = setup.topology().linkCount();
    long destinations = setup.initiators().size();
    if (links > MAX_WORK) {
      throw Verdicts.refusal(
          "routes takes at most %,d links, and this network has %,d; use a smaller one.",
          MAX_WORK, links);
    }
    if (destinations * links > MAX_WORK) {
      throw Verdicts.refusal(
          "Routes to %,d destinations over %,d links would not fit in memory;"
              + " name at most %,d destinations with --initiators.",
          destinations, links, MAX_WORK / links);
    }
  }

  @Override
  public List<Invariant> invariants() {
    return List.of(
        new Invariant(
            "quiet-at-end",
            "Once a destination has declared the end, nothing about it is in flight.",
            true,
            Routes::earlyEnd));
  }

  private static Optional<String> earlyEnd(Invariant.World world) {
    Set<NodeId> ended = new HashSet<>();
    for (Machine<?> machine : world.machines()) {
      if (((Node) machine).declaredEnd) {
        ended.add(machine.self());
      }
    }
    if (ended.isEmpty()) {
      return Optional.empty();
    }
    return world.messagesInFlight().stream()
        .map(message -> ((Message) message).destination())
        .filter(ended::contains)
        .findFirst()
        .map(node -> node + " has declared the end, but messages about it are still in flight.");
  }

  @Override
  public boolean hasEnded(Setup setup, List<Report> reports) {
    return reports.size() == setup.nodes().size()
        && reports.stream()
            .map(report -> Verdicts.output(report, RoutingTable.class))
            .allMatch(table -> table.finished() && !table.routes().isEmpty());
  }

  @Override
  public Outcome conclude(Setup setup, List<Report> reports) {
    return new RouteAudit(setup, reports).outcome();
  }

  /** One process's variables for one destination. */
  static final class Estimate {
    double cost;
    @Nullable NodeId via;
    @Nullable NodeId boss;
    int owed;
  }

  static class Node extends Machine<Message> {
    private final Map<NodeId, Estimate> to = new HashMap<>();
    private boolean declaredEnd;

    Node(Place place) {
      super(place);
    }

    @Override
    protected void onStart() {
      rule("destination: tell the neighbours");
      Estimate estimate = new Estimate();
      to.put(self(), estimate);
      advertise(self(), estimate);
      settle(self(), estimate);
    }

    @Override
    protected void onMessage(NodeId from, Message message) {
      switch (message) {
        case Dist dist -> onDist(from, dist);
        case Ack ack -> {
          rule("acknowledged");
          Estimate estimate = requireNonNull(to.get(ack.destination()));
          estimate.owed--;
          settle(ack.destination(), estimate);
        }
      }
    }

    private void onDist(NodeId from, Dist dist) {
      NodeId destination = dist.destination();
      double offered = dist.cost() + costOfHopTo(from);
      Estimate estimate = to.get(destination);
      if (estimate == null || isBetter(offered, estimate.cost)) {
        rule(estimate == null ? "first route" : "shorter route");
        estimate = to.computeIfAbsent(destination, unused -> new Estimate());
        estimate.cost = offered;
        estimate.via = from;
        advertise(destination, estimate);
      } else {
        rule("no shorter");
      }
      if (estimate.boss == null && !destination.equals(self())) {
        estimate.boss = from;
      } else {
        send(from, new Ack(destination));
      }
      settle(destination, estimate);
    }

    double costOfHopTo(NodeId neighbour) {
      return setup().topology().cost(self(), neighbour);
    }

    /** Strictly, or two processes would advertise across a link of cost zero for ever. */
    boolean isBetter(double offered, double known) {
      return offered < known;
    }

    private void advertise(NodeId destination, Estimate estimate) {
      List<NodeId> neighbours = neighbours();
      sendAll(neighbours, new Dist(destination, estimate.cost));
      estimate.owed += neighbours.size();
    }

    void settle(NodeId destination, Estimate estimate) {
      if (estimate.owed > 0) {
        return;
      }
      if (estimate.boss == null) {
        rule("nothing owed: declare the end");
        declaredEnd = true;
      } else {
        rule("nothing owed: answer the boss");
        send(estimate.boss, new Ack(destination));
        estimate.boss = null;
      }
    }

    @Override
    public Record output() {
      List<NodeId> destinations = setup().initiators();
      List<Route> routes =
          to.size() < destinations.size()
              ? List.of()
              : destinations.stream()
                  .map(destination -> requireNonNull(to.get(destination)))
                  .map(estimate -> new Route(estimate.cost, estimate.via))
                  .toList();
      return new RoutingTable(routes, declaredEnd || !isInitiator());
    }

    /** The arrows and captions show the way to the first destination. */
    @Override
    public Appearance appearance() {
      Estimate first = to.get(setup().initiators().getFirst());
      boolean waiting = to.values().stream().anyMatch(estimate -> estimate.owed > 0);
      return new Appearance(
          to.isEmpty() ? "asleep" : waiting ? "waiting" : "done",
          first == null ? null : first.via,
          0,
          first == null
              ? ""
              : Values.number(first.cost) + " to " + setup().initiators().getFirst());
    }
  }
}
