package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.FIVE_ROUTERS;
import static dev.caucus.algorithms.Runs.SIX_NODES;
import static dev.caucus.algorithms.Runs.assertProven;
import static dev.caucus.algorithms.Runs.assertRefused;
import static dev.caucus.algorithms.Runs.count;
import static dev.caucus.algorithms.Runs.problem;
import static dev.caucus.algorithms.Runs.refutation;
import static dev.caucus.algorithms.Runs.run;
import static dev.caucus.algorithms.Runs.setup;
import static dev.caucus.algorithms.Runs.simulation;
import static dev.caucus.algorithms.Runs.variant;
import static dev.caucus.algorithms.Runs.words;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Topology;
import dev.caucus.machine.Values;
import dev.caucus.sim.Simulation;
import dev.caucus.trace.RunSummary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoutesTest {
  private static final Algorithm ROUTES = new Routes();

  @Test
  void fiveRoutersFindTheirWaysToP0() {
    Setup setup = setup(ROUTES, FIVE_ROUTERS, "P0");
    for (int seed = 0; seed < 50; seed++) {
      RunSummary run = run(setup, seed);
      assertThat(column(run, "P0", "cost")).isEqualTo("0 1 2 3 4");
      assertThat(column(run, "P0", "via")).isEqualTo("null P0 P0 P1 P3");
      assertThat(count(run, "DIST")).isIn(10L, 12L, 14L, 16L).isEqualTo(count(run, "ACK"));
    }
    assertThat(count(Simulation.of(setup).fifo().build().run(), "DIST")).isEqualTo(12);
    assertProven(setup);
  }

  @ParameterizedTest
  @ValueSource(strings = {"P0", "all"})
  void withTheOldestMessageFirstP4GoesFromFiveToFour(String destinations) {
    Simulation simulation = Simulation.of(setup(ROUTES, FIVE_ROUTERS, destinations)).fifo().build();
    Set<Object> estimates = new LinkedHashSet<>();
    while (simulation.step()) {
      Map<?, ?> table = (Map<?, ?>) Values.variables(simulation.process("P4").machine()).get("to");
      if (table.get("P0") instanceof Map<?, ?> estimate) {
        estimates.add(estimate.get("cost"));
      }
    }
    assertThat(estimates).containsExactly(5L, 4L);
  }

  @Test
  void costsThatDifferByDirectionGiveDistancesToTheDestination() {
    for (int seed = 0; seed < 50; seed++) {
      RunSummary run = run(setup(ROUTES, SIX_NODES, "A"), seed);
      assertThat(column(run, "A", "cost")).isEqualTo("0 2 3 3 4 5");
      assertThat(column(run, "A", "via")).isEqualTo("null A A B D D");
      assertThat(count(run, "DIST")).isBetween(14L, 29L);
    }
  }

  @Test
  void addingTheSendersCostGivesDistancesFromItInstead() {
    Setup setup = setup(variant(ROUTES, AddsTheSendersCost::new), SIX_NODES, "A");
    Simulation simulation = simulation(setup, 1);
    RunSummary run = simulation.run();
    assertThat(simulation.reports())
        .map(report -> ((Routes.RoutingTable) report.output()).routes().getFirst().cost())
        .containsExactly(0.0, 1.0, 2.0, 5.0, 8.0, 7.0);
    assertThat(count(run, "DIST")).isBetween(14L, 23L);
    assertThat(run.outcome().problem()).isEqualTo("B puts its route to A at 1, but it costs 2.");
  }

  @Property(tries = 100, seed = "1")
  void tablesAgreeWithDijkstra(@ForAll long seed) {
    Setup setup = Samples.setup(ROUTES, seed, 20);
    RunSummary run = run(setup, seed);
    for (NodeId destination : setup.initiators()) {
      assertThat(words(column(run, destination.name(), "cost")))
          .isEqualTo(dijkstra(setup.topology(), destination));
    }
    assertThat(count(run, "ACK")).isEqualTo(count(run, "DIST"));
  }

  private static List<String> dijkstra(Topology graph, NodeId destination) {
    double[] costs = new double[graph.size()];
    Arrays.fill(costs, Double.POSITIVE_INFINITY);
    costs[destination.index()] = 0;
    List<NodeId> open = new ArrayList<>(graph.nodes());
    while (!open.isEmpty()) {
      NodeId nearest = Collections.min(open, Comparator.comparing(node -> costs[node.index()]));
      open.remove(nearest);
      for (NodeId node : graph.neighbours(nearest)) {
        double through = costs[nearest.index()] + graph.cost(node, nearest);
        costs[node.index()] = Math.min(costs[node.index()], through);
      }
    }
    return Arrays.stream(costs).mapToObj(cost -> Values.number(cost).toString()).toList();
  }

  @Test
  void holdsWithZeroCostsAndSeveralDestinations() {
    assertProven(setup(ROUTES, "A-B=0/3 B-C=0 A-C=1/0", "A"));
    assertProven(setup(ROUTES, "A-B=0/3 B-C=1", "all"));
  }

  @Test
  void acceptingAnEqualCostLoopsOnALinkOfCostZero() {
    assertThat(problem(setup(variant(ROUTES, AcceptsEqual::new), "A-B=0", "A")))
        .contains("not ended after");
  }

  @Test
  void keepingTheFirstRouteMissesAShorterOne() {
    assertThat(refutation(setup(variant(ROUTES, KeepsTheFirst::new), "A-B=5 A-C B-C", "A")))
        .contains("missed a shorter route to A");
  }

  @Test
  void acknowledgingToTheNextHopInPlaceOfTheBossBreaksTheDetection() {
    Setup setup = setup(variant(ROUTES, BossIsHop::new), "A-B=5 A-C B-C", "A");
    assertThat(refutation(setup)).containsAnyOf("quiet-at-end", "Deadlock");
  }

  @Test
  void tablesThatCannotFitAreRefused() {
    assertRefused(() -> setup(ROUTES, "ring:10000", "all"), "at most 500", "--initiators");
  }

  private static String column(RunSummary run, String destination, String field) {
    return ((Map<?, ?>) run.outcome().result().get("tables"))
        .values().stream()
            .map(table -> ((Map<?, ?>) ((Map<?, ?>) table).get(destination)).get(field))
            .map(String::valueOf)
            .collect(Collectors.joining(" "));
  }

  private static final class AddsTheSendersCost extends Routes.Node {
    AddsTheSendersCost(Place place) {
      super(place);
    }

    @Override
    double costOfHopTo(NodeId neighbour) {
      return setup().topology().cost(neighbour, self());
    }
  }

  private static final class AcceptsEqual extends Routes.Node {
    AcceptsEqual(Place place) {
      super(place);
    }

    @Override
    boolean isBetter(double offered, double known) {
      return offered <= known;
    }
  }

  private static final class KeepsTheFirst extends Routes.Node {
    KeepsTheFirst(Place place) {
      super(place);
    }

    @Override
    boolean isBetter(double offered, double known) {
      return false;
    }
  }

  private static final class BossIsHop extends Routes.Node {
    BossIsHop(Place place) {
      super(place);
    }

    @Override
    void settle(NodeId destination, Routes.Estimate estimate) {
      estimate.boss = estimate.via;
      super.settle(destination, estimate);
    }
  }
}
