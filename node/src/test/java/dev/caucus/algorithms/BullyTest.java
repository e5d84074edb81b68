package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.assertProven;
import static dev.caucus.algorithms.Runs.count;
import static dev.caucus.algorithms.Runs.refutation;
import static dev.caucus.algorithms.Runs.row;
import static dev.caucus.algorithms.Runs.run;
import static dev.caucus.algorithms.Runs.setup;
import static dev.caucus.algorithms.Runs.simulation;
import static dev.caucus.algorithms.Runs.succeeded;
import static dev.caucus.algorithms.Runs.variant;
import static dev.caucus.algorithms.Runs.words;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.check.CheckOptions;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Watch;
import dev.caucus.sim.Simulation;
import dev.caucus.trace.RunSummary;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BullyTest {
  private static final Algorithm BULLY = new Bully();
  private static final String[] TYPES = {"ELECTION", "OK", "COORD"};
  private static final Duration LONG_ENOUGH = Duration.ofMinutes(1);

  @ParameterizedTest
  @CsvSource({
    "4, 3, 3 1 0 2",
    "4, 2, 3 3 1 2",
    "4, 1, 3 6 3 2",
    "5, 1, 4 10 6 3",
    "9, 1, 8 36 28 7"
  })
  void withTheHighestDownTheNextWins(int size, String initiator, String expected) {
    for (int seed = 0; seed < 10; seed++) {
      assertThat(row(succeeded(withHighestDown(BULLY, size, initiator, seed).finish()), TYPES))
          .isEqualTo(expected);
    }
  }

  @Test
  void whenTheWouldBeWinnerFallsAfterItsAnswersTheNextAsksAgain() {
    for (int seed = 0; seed < 10; seed++) {
      assertThat(row(succeeded(exercise(BULLY, seed)), TYPES)).isEqualTo("2 8 3 1");
    }
  }

  @Test
  void withoutT2ThatElectionNeverEnds() {
    assertThat(exercise(variant(BULLY, WaitsForEver::new), 1).outcome().problem())
        .contains("Deadlock");
  }

  private static RunSummary exercise(Algorithm algorithm, long seed) {
    Simulation simulation = withHighestDown(algorithm, 4, "1", seed);
    simulation.runUntil(() -> simulation.messages().getOrDefault("OK", 0L) == 3, LONG_ENOUGH);
    simulation.process("3").crash();
    return simulation.finish();
  }

  @Test
  void theWouldBeWinnerMayFallAtAnyMoment() {
    for (int run = 0; run < 200; run++) {
      Simulation simulation = withHighestDown(variant(BULLY, AlwaysWaits::new), 4, "1", run);
      IntStream.range(0, run % 20).forEach(step -> simulation.step());
      simulation.process("3").crash();
      RunSummary summary = succeeded(simulation.finish());
      assertThat(row(summary, "COORD")).isIn("2 1", "2 3");
      assertThat(count(summary, "ELECTION")).isBetween(5L, 11L);
      assertThat(count(summary, "OK")).isBetween(1L, 4L);
    }
  }

  @Test
  void theHighestTakesOverWhenItRestarts() {
    Simulation simulation = withHighestDown(BULLY, 4, "3", 1);
    assertThat(costOf(simulation, () -> simulation.process("4").restart())).isEqualTo("4 0 0 3");
  }

  @Test
  void aLiveLeaderSeesOffANeedlessElection() {
    for (int seed = 0; seed < 20; seed++) {
      Simulation simulation = simulation(setup(BULLY, "complete:3", "3"), seed);
      assertThat(costOf(simulation, () -> simulation.process("1").input("elect")))
          .isEqualTo("3 3 3 2");
    }
  }

  /** The leader after an event in a settled run, and the messages that the event caused. */
  private static String costOf(Simulation simulation, Runnable event) {
    RunSummary before = succeeded(simulation.finish());
    event.run();
    RunSummary after = succeeded(simulation.finish());
    return after.agreement().leader()
        + Stream.of(TYPES)
            .map(type -> " " + (count(after, type) - count(before, type)))
            .collect(Collectors.joining());
  }

  @Test
  void eachCrashedLeaderIsReplacedWithoutWaitingForT1() {
    Simulation simulation = simulation(setup(BULLY, "complete:70,3,0,41,9", "all"), 1);
    for (String leader : words("70 41 9 3")) {
      assertThat(row(succeeded(simulation.finish()))).isEqualTo(leader);
      simulation.process(leader).crash();
      simulation.runFor(Duration.ofMillis(50));
      assertThat(Verdicts.agreeOnLiveLeader(simulation.reports())).isTrue();
    }
  }

  @Test
  void aFrozenLeaderIsReplacedAndTakesOverAgainWhenItWakes() {
    Simulation simulation = simulation(setup(BULLY, "complete:3", "all"), 1);
    simulation.settle();
    simulation.process("3").pause();
    simulation.runFor(Duration.ofSeconds(2));
    assertThat(simulation.process("1").machine().leader()).hasToString("2");
    simulation.process("3").resume();
    assertThat(row(succeeded(simulation.finish()))).isEqualTo("3");
  }

  @Test
  void electionsDoNotSetEachOtherOffWithoutEnd() {
    assertThat(run(setup(BULLY, "complete:100", "all"), 1).total()).isLessThan(4 * 100 * 100);
  }

  @Test
  void aRestartGivesTwoLeadersForAMoment() {
    CheckOptions options = new CheckOptions().down("2").restarts(1).properties("one-leader");
    assertThat(refutation(setup(BULLY, "complete:2", "1"), options)).contains("Two leaders");
  }

  @Test
  void askingOnlyWhetherTheLeaderIsAliveLeavesLastingDisagreement() {
    Setup setup = setup(variant(BULLY, AsksIfAlive::new), "complete:3", "2");
    assertThat(refutation(setup, new CheckOptions().down("3").restarts(1))).contains("Deadlock");
    assertProven(setup(BULLY, "complete:3", "2"), new CheckOptions().down("3").restarts(1));
  }

  @Test
  void agreementHoldsInEveryOrderOfCrashesRestartsAndFalseAlarms() {
    assertProven(setup(BULLY, "complete:3", "all"), new CheckOptions().crashes(1).restarts(1));
    assertProven(setup(BULLY, "complete:3", "1"), new CheckOptions().crashes(2));
    assertProven(setup(BULLY, "complete:3", "3"), new CheckOptions().falseSuspicions(1));
    assertProven(setup(BULLY, "complete:4", "1"), new CheckOptions().down("4").crashes(1));
  }

  @Property(tries = 200, seed = "1")
  void highestLiveIdWinsWhateverFails(@ForAll long seed) {
    Setup setup = Samples.setup(BULLY, seed, 8);
    assertThat(run(setup, seed).agreement().leader()).isEqualTo(Collections.max(setup.nodes()));

    Simulation faulty = Simulation.of(setup).seed(seed).faults().build();
    assertThat(succeeded(faulty.run()).agreement().leader())
        .isEqualTo(Collections.max(faulty.reports().stream().map(Report::node).toList()));
  }

  private static Simulation withHighestDown(
      Algorithm algorithm, int size, String initiator, long seed) {
    Simulation simulation = simulation(setup(algorithm, "complete:" + size, initiator), seed);
    simulation.process(Integer.toString(size)).crash();
    return simulation;
  }

  /** The textbook's detector, which cannot tell a crash from silence. */
  private static final class AlwaysWaits extends Bully.Node {
    AlwaysWaits(Place place) {
      super(place);
    }

    @Override
    protected void onSuspicion(Suspicion suspicion) {
      super.onSuspicion(new Suspicion(suspicion.peer(), suspicion.cause(), List.of()));
    }
  }

  private static final class WaitsForEver extends Bully.Node {
    WaitsForEver(Place place) {
      super(place);
    }

    @Override
    protected void onTimer(Enum<?> timer) {
      if (timer != Bully.Timer.T2) {
        super.onTimer(timer);
      }
    }
  }

  private static final class AsksIfAlive extends Bully.Node {
    AsksIfAlive(Place place) {
      super(place);
    }

    @Override
    void follow(NodeId winner) {
      super.follow(winner);
      watch(winner, Watch.Question.ALIVE);
    }
  }
}
