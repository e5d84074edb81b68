package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.assertProven;
import static dev.caucus.algorithms.Runs.assertRefused;
import static dev.caucus.algorithms.Runs.count;
import static dev.caucus.algorithms.Runs.refutation;
import static dev.caucus.algorithms.Runs.run;
import static dev.caucus.algorithms.Runs.setup;
import static dev.caucus.algorithms.Runs.simulation;
import static dev.caucus.algorithms.Runs.succeeded;
import static dev.caucus.algorithms.Runs.variant;
import static dev.caucus.algorithms.Runs.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.caucus.check.CheckOptions;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Topology;
import dev.caucus.sim.Simulation;
import dev.caucus.topology.Generators;
import dev.caucus.trace.RunSummary;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KTreesTest {
  private static final Algorithm K_TREES = new KTrees();
  private static final Algorithm LITERAL = variant(K_TREES, RootAtOnce::new);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5         | 5 3 1 1 2 | 5 5 5 5 -
          5,3       | 3 0 1 1 0 | 5 5 - 5 3
          5,3,1     | 1 0 2 1 0 | - 5 1 5 1
          5,3,1,1   | 1 0 0 0 0 | - 5 1 5 1
          5,3,1,1,4 | 4 0 2 1 0 | 4 5 1 - 4
          """)
  void successiveRequestsReshapeTheTree(String requests, String lastCost, String fathers) {
    RunSummary run = run(setup(K_TREES, "line:5", "all", "roots=1", "requests=" + requests), 1);
    List<Outcome.Table> tables = run.outcome().tables();
    assertThat(tables.get(1).rows().getLast()).isEqualTo(words(lastCost));
    assertThat(tables.get(2).rows()).map(row -> row.get(1)).isEqualTo(words(fathers));
    assertThat(figure(run, "entries")).isEqualTo(requests.length() / 2 + 1);
    assertThat(figure(run, "maxHolders")).isEqualTo(1);
  }

  @Test
  void aWalkBacksOutOfADeadEnd() {
    RunSummary run = run(setup(K_TREES, "line:5", "all", "roots=5", "requests=2"), 1);
    assertThat(count(run, "WALK")).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({
    "10, 1, 2.84, 3.50",
    "10, 3, 1.77, 2.05",
    "100, 1, 5.20, 6.61",
    "100, 3, 4.44, 4.32",
    "1000, 1, 7.51, 7.37",
    "1000, 3, 7.16, 5.78"
  })
  void anEntryCostsAboutTheHarmonicNumber(int size, int permits, double light, double heavy) {
    List<Topology> graphs =
        IntStream.range(0, Math.max(1, 300 / size))
            .mapToObj(seed -> Generators.generate("random:" + size, seed))
            .toList();
    assertThat(graphs.stream().mapToDouble(g -> costOneAtATime(g, permits)).average().orElseThrow())
        .isCloseTo(light, withinPercentage(10));
    assertThat(graphs.stream().mapToDouble(g -> costWhenAllAsk(g, permits)).average().orElseThrow())
        .isCloseTo(heavy, withinPercentage(15));
  }

  private static double costOneAtATime(Topology graph, int permits) {
    String requests =
        new Random(1)
            .ints(30L * graph.size(), 1, graph.size() + 1)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(","));
    Map<String, String> settings = Map.of("permits", "" + permits, "requests", requests);
    return figure(run(Setup.of(K_TREES, graph, List.of(), settings), 1), "messagesPerEntry");
  }

  /** Nobody runs out of requests, so a small tree makes more than its share of the entries. */
  private static double costWhenAllAsk(Topology graph, int permits) {
    Map<String, String> settings =
        Map.of("permits", "" + permits, "entries", "1000000", "hold", "1ms");
    Setup setup = Setup.of(variant(K_TREES, PausesAtRandom::new), graph, List.of(), settings);
    int wanted = 30 * graph.size();
    int[] entries = {0};
    Simulation simulation =
        Simulation.of(setup)
            .onAnnouncement((node, news) -> entries[0] += news instanceof KTrees.Enter ? 1 : 0)
            .build();
    assertThat(simulation.runUntil(() -> entries[0] == wanted, Duration.ofHours(1))).isTrue();
    return simulation.messages().values().stream().mapToDouble(sent -> sent).sum() / wanted;
  }

  @Property(tries = 150, seed = "1")
  void everyRequestIsServedAndAtMostKHold(@ForAll long seed) {
    Random random = new Random(seed);
    Topology graph = Samples.graph(random, 20);
    List<String> roots = Samples.someNodes(random, graph).stream().limit(4).toList();
    int entries = random.nextInt(60);
    Map<String, String> settings =
        Map.of(
            "roots",
            String.join(",", roots),
            "entries",
            Integer.toString(entries),
            "hold",
            random.nextInt(3) + "ms",
            "pause",
            random.nextInt(3) + "ms");
    RunSummary run =
        run(Setup.of(K_TREES, graph, Samples.someNodes(random, graph), settings), seed);
    assertThat(figure(run, "entries")).isEqualTo(entries);
    assertThat(figure(run, "maxHolders")).isBetween(Math.min(1.0, entries), (double) roots.size());
    assertThat((Map<?, ?>) run.outcome().result().get("trees")).hasSameSizeAs(roots);
  }

  @Test
  void aRequesterWaitsWhileAnotherTreesTokenIsIdle() {
    Simulation simulation =
        simulation(setup(K_TREES, "2-1 1-3", "all", "roots=1,2", "entries=0", "hold=1s"), 1);
    simulation.settle();
    simulation.process("1").input("ask");
    simulation.process("3").input("ask");
    RunSummary run = succeeded(simulation.finish());
    assertThat(figure(run, "maxWaitMs")).isGreaterThan(1000);
    assertThat(figure(run, "maxHolders")).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "line:3, 1, 6",
    "line:4, 1, 4",
    "line:4, 2, 4",
    "1-2 2-3 3-4 2-4, 1, 4",
    "ring:3, 3, 6"
  })
  void holdsOnEverySchedule(String graph, int permits, int entries) {
    assertProven(setup(K_TREES, graph, "all", "permits=" + permits, "entries=" + entries));
  }

  @ParameterizedTest
  @ValueSource(strings = {"line:4", "1-2 2-3 3-4 4-5 5-3"})
  void aRequestThatComesBackToItsSelfMadeRootMakesItItsOwnFather(String graph) {
    assertThat(refutation(setup(LITERAL, graph, "all", "requests=3")))
        .isEqualTo("no-cycle: The fathers of 3 run in a circle.");
  }

  @Test
  void walksOfSelfMadeRootsCrossAndQueueBehindEachOther() {
    assertThat(crossing(LITERAL).outcome().problem()).contains("run in a circle");
    assertThat(crossing(K_TREES).outcome().problem()).isNull();
  }

  private static RunSummary crossing(Algorithm algorithm) {
    Simulation simulation =
        Simulation.of(setup(algorithm, "line:4", "all", "entries=0")).fifo().build();
    simulation.settle();
    simulation.process("3").input("ask");
    simulation.process("4").input("ask");
    return simulation.finish();
  }

  @Test
  void aSelfMadeRootFailsOnThreeNodesIfItAsksBeforeItHasJoined() {
    assertProven(setup(LITERAL, "line:3", "all", "requests=2"));
    assertThat(refutation(setup(LITERAL, "line:3", "2"))).startsWith("no-cycle");
  }

  @Test
  void aCopiedTokenIsCaughtByTheInvariantsAndByTheHistoryAlone() {
    Setup setup = setup(variant(K_TREES, KeepsTheToken::new), "line:2", "all", "entries=40");
    assertThat(refutation(setup)).startsWith("k-tokens");
    assertThat(refutation(setup, new CheckOptions().properties("k-holders")))
        .contains("2 processes");
    RunSummary unwatched = Simulation.of(setup).invariants(List.of()).build().run();
    assertThat(unwatched.outcome().problem()).contains("2 nodes could have been inside at once");
  }

  @ParameterizedTest
  @CsvSource({
    "line:3, permits=4, at most 3",
    "line:3, permits=0, from 1 to 1024",
    "line:3, roots=9, no node '9'",
    "line:3, 'roots=1,1', twice",
    "line:3, 'roots=1,2 permits=3', one root for each permit",
    "line:3, 'requests=1,x', no node 'x'",
    "line:3, requests=, names no node",
    "line:3, requests=1 entries=2, give one of them",
    "line:3, hold=soon, not a duration",
    "line:3, entries=-1, whole number",
    "line:100, permits=100 entries=1000000, would not fit",
    "line:100000, permits=1, fewer --entries",
    "line:4000, roots=4000, fewer --entries"
  })
  void badSettingsAreRefused(String graph, String settings, String cause) {
    assertRefused(() -> setup(K_TREES, graph, "all", settings.split(" ", -1)), cause);
  }

  private static double figure(RunSummary run, String name) {
    return ((Number) run.outcome().result().get(name)).doubleValue();
  }

  /** An outsider calls itself a root as it asks, and its request only avoids the last hop. */
  private static final class RootAtOnce extends KTreesNode {
    RootAtOnce(Place place) {
      super(place);
    }

    @Override
    void setOut() {
      member = true;
      send(neighbours().getLast(), new KTrees.Walk(self(), List.of()));
    }

    @Override
    protected void onMessage(NodeId from, KTrees.Message message) {
      if (message instanceof KTrees.Walk && !member) {
        send(
            neighbours().reversed().stream().filter(n -> !n.equals(from)).findFirst().orElse(from),
            message);
      } else {
        super.onMessage(from, message);
      }
    }
  }

  private static final class PausesAtRandom extends KTreesNode {
    PausesAtRandom(Place place) {
      super(place);
    }

    @Override
    Duration pause() {
      return Duration.ofNanos((long) (5e6 * new SplittableRandom(randomId()).nextExponential()));
    }
  }

  private static final class KeepsTheToken extends KTreesNode {
    KeepsTheToken(Place place) {
      super(place);
    }

    @Override
    void handOver(KTrees.Request request) {
      super.handOver(request);
      token = true;
    }
  }
}
