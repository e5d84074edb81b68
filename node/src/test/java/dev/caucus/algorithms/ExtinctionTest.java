package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.SIX_NODES;
import static dev.caucus.algorithms.Runs.assertProven;
import static dev.caucus.algorithms.Runs.count;
import static dev.caucus.algorithms.Runs.refutation;
import static dev.caucus.algorithms.Runs.row;
import static dev.caucus.algorithms.Runs.run;
import static dev.caucus.algorithms.Runs.setup;
import static dev.caucus.algorithms.Runs.simulation;
import static dev.caucus.algorithms.Runs.variant;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.check.CheckOptions;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Machine;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.sim.Simulation;
import dev.caucus.trace.RunSummary;
import java.time.Duration;
import java.util.Collections;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtinctionTest {
  private static final Algorithm EXTINCTION = new Extinction();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          line:3     | all | 3 2 | 5  | 5  | 3 | 3 | 10 | 10
          complete:3 | all | 3 2 | 8  | 9  | 2 | 2 | 12 | 13
          ring:4     | all | 4 3 | 11 | 14 | 3 | 3 | 17 | 20
          six        | A   | A 5 | 9  | 9  | 5 | 5 | 19 | 19
          six        | A F | F 5 | 11 | 18 | 5 | 7 | 21 | 30
          """)
  void countsStayWithinTheirRanges(
      String graph,
      String initiators,
      String leaderAndAnnouncements,
      long leastProbes,
      long mostProbes,
      long leastEchoes,
      long mostEchoes,
      long least,
      long most) {
    Setup setup = setup(EXTINCTION, graph.equals("six") ? SIX_NODES : graph, initiators);
    for (int seed = 0; seed < 50; seed++) {
      RunSummary run = run(setup, seed);
      assertThat(row(run, "LEADER")).isEqualTo(leaderAndAnnouncements);
      assertThat(count(run, "PROBE")).isBetween(leastProbes, mostProbes);
      assertThat(count(run, "ECHO")).isBetween(leastEchoes, mostEchoes);
      assertThat(run.total()).isBetween(least, most);
    }
    assertProven(setup);
  }

  @Property(tries = 100, seed = "1")
  void highestInitiatorWinsWhenNoWaveIsLeftInFlight(@ForAll long seed) {
    Setup setup = Samples.setup(EXTINCTION, seed, 30);
    Simulation simulation = simulation(setup, seed);
    Machine<?> winner = simulation.process(Collections.max(setup.initiators())).machine();
    assertThat(simulation.runUntil(winner::isLeader, Duration.ofHours(1))).isTrue();
    assertThat(simulation.world().messagesInFlight()).allMatch(Extinction.Leader.class::isInstance);

    RunSummary run = run(setup, seed);
    assertThat(count(run, "LEADER")).isEqualTo(setup.nodes().size() - 1);
    assertThat(count(run, "PROBE") + count(run, "ECHO"))
        .isGreaterThanOrEqualTo(2L * setup.topology().linkCount());
  }

  @Test
  void startingAfterEchoingAnotherWaveGivesTwoLeaders() {
    Setup setup = setup(variant(EXTINCTION, StartsLate::new), "line:2", "all");
    assertThat(refutation(setup, new CheckOptions().properties("one-leader")))
        .contains("Two leaders: 1 and 2");
  }

  private static final class StartsLate extends Extinction.Node {
    private enum Timer {
      START
    }

    StartsLate(Place place) {
      super(place);
    }

    @Override
    protected void onStart() {
      setTimer(Timer.START, Duration.ofMillis(1));
    }

    @Override
    protected void onTimer(Enum<?> timer) {
      super.onStart();
    }
  }
}
