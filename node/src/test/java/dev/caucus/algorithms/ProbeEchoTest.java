package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.SIX_NODES;
import static dev.caucus.algorithms.Runs.assertProven;
import static dev.caucus.algorithms.Runs.assertRefused;
import static dev.caucus.algorithms.Runs.count;
import static dev.caucus.algorithms.Runs.refutation;
import static dev.caucus.algorithms.Runs.run;
import static dev.caucus.algorithms.Runs.setup;
import static dev.caucus.algorithms.Runs.variant;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.check.CheckOptions;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Topology;
import dev.caucus.machine.Values;
import dev.caucus.sim.Simulation;
import dev.caucus.trace.RunSummary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ProbeEchoTest {
  private static final Algorithm PROBE_ECHO = new ProbeEcho();

  @Test
  void sixNodesGiveFourteenLinksAndAnyOfEightTrees() {
    Setup setup = setup(PROBE_ECHO, SIX_NODES, "all");
    Set<String> trees = new HashSet<>();
    for (int seed = 0; seed < 1000; seed++) {
      RunSummary run = run(setup, seed);
      assertThat(run.messages()).isEqualTo(Map.of("PROBE", 9L, "ECHO", 5L));
      trees.add(run.outcome().result().get("parents").toString());
    }
    assertThat(trees).hasSize(8);
    assertThat(String.join(" ", links(run(setup, 1))))
        .isEqualTo(
            "A>B=1 A>C=2 B>A=2 B>C=2 B>D=4 C>A=3 C>B=3 C>D=3 D>B=1 D>C=1 D>E=3 D>F=2 E>D=1 F>D=2");
    assertProven(setup);
  }

  @Test
  void theTableShowsWhichLinksAreInTheTree() {
    RunSummary run = Simulation.of(setup(PROBE_ECHO, "complete:3", "1")).fifo().build().run();
    assertThat(run.outcome().tables().getFirst().rows().stream().map(List::getLast))
        .containsExactly("to child", "to child", "to parent", "no", "to parent", "no");
  }

  @Property(tries = 100, seed = "1")
  void theInitiatorCollectsEveryLinkOnce(@ForAll long seed) {
    Random random = new Random(seed);
    Topology graph = Samples.graph(random, 30);
    List<String> initiator = Samples.someNodes(random, graph).subList(0, 1);
    RunSummary run = run(Setup.of(PROBE_ECHO, graph, initiator, Map.of()), seed);
    List<String> given = new ArrayList<>();
    for (NodeId from : graph.nodes()) {
      for (NodeId to : graph.neighbours(from)) {
        given.add(from + ">" + to + "=" + Values.number(graph.cost(from, to)));
      }
    }
    assertThat(links(run)).containsExactlyInAnyOrderElementsOf(given);
    assertThat(count(run, "ECHO")).isEqualTo(graph.size() - 1);
    assertThat(run.total()).isEqualTo(2L * graph.linkCount());
  }

  @Test
  void aTreeMayBeDeeperThanTheStack() {
    assertThat(links(run(setup(PROBE_ECHO, "line:20000", "all"), 1))).hasSize(39_998);
  }

  @Test
  void severalInitiatorsAreRefused() {
    assertRefused(() -> setup(PROBE_ECHO, "line:3", "1 2"), "one initiator", "extinction");
  }

  @Test
  void testingForTheEndOnlyOnReceptionStrandsALoneProcess() {
    Algorithm broken = variant(PROBE_ECHO, FinishesOnReception::new);
    assertProven(setup(broken, "line:2", "all"));
    assertThat(refutation(setup(broken, "line:1", "all"))).contains("Deadlock");
  }

  @Test
  void echoingBeforeTheChildrenLosesLinks() {
    assertThat(refutation(setup(variant(PROBE_ECHO, EchoesAtOnce::new), "line:3", "all")))
        .startsWith("quiet-at-end");
    Setup setup = setup(variant(PROBE_ECHO, EchoesAtOnce::new), "line:3", "all");
    assertThat(refutation(setup, new CheckOptions().properties("result")))
        .contains("not those of the network");
  }

  private static List<String> links(RunSummary run) {
    return ((List<?>) run.outcome().result().get("links"))
        .stream()
            .map(link -> (Map<?, ?>) link)
            .map(link -> link.get("from") + ">" + link.get("to") + "=" + link.get("cost"))
            .toList();
  }

  private static final class FinishesOnReception extends ProbeEcho.Node {
    FinishesOnReception(Place place) {
      super(place);
    }

    @Override
    void finishIfAllHeard() {
      if (!neighbours().isEmpty()) {
        super.finishIfAllHeard();
      }
    }
  }

  private static final class EchoesAtOnce extends ProbeEcho.Node {
    private boolean echoed;

    EchoesAtOnce(Place place) {
      super(place);
    }

    @Override
    void finishIfAllHeard() {
      if (isInitiator()) {
        super.finishIfAllHeard();
      } else if (!echoed) {
        echoed = true;
        finish();
      }
    }
  }
}
