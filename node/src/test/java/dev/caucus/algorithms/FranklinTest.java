package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.assertProven;
import static dev.caucus.algorithms.Runs.count;
import static dev.caucus.algorithms.Runs.problem;
import static dev.caucus.algorithms.Runs.refutation;
import static dev.caucus.algorithms.Runs.row;
import static dev.caucus.algorithms.Runs.run;
import static dev.caucus.algorithms.Runs.setup;
import static dev.caucus.algorithms.Runs.simulation;
import static dev.caucus.algorithms.Runs.variant;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FranklinTest {
  private static final Algorithm FRANKLIN = new Franklin();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1         | all | 1 2 1
          1,2       | all | 2 8 2
          1,3,2,4   | all | 4 24 4
          1,2,3,4,5 | all | 5 20 5
          3,1,4,5,2 | 1 3 | 3 20 5
          3,1,4,5,2 | 1   | 1 10 5
          3,1,2     | all | 3 12 3
          """)
  void leaderAndCountsAreTheSameOnEverySchedule(String ring, String initiators, String expected) {
    for (int seed = 0; seed < 20; seed++) {
      assertThat(row(run(setup(FRANKLIN, "ring:" + ring, initiators), seed), "VALUE", "END"))
          .isEqualTo(expected);
    }
  }

  @Property(tries = 100, seed = "1")
  void highestInitiatorWinsAndEachRoundCostsTwoLaps(@ForAll long seed) {
    Setup setup = Samples.setup(FRANKLIN, seed, 60);
    int size = setup.nodes().size();
    assertThat(row(run(setup, seed), "VALUE", "END"))
        .isEqualTo(
            Collections.max(setup.initiators()) + " " + 2 * size * rounds(setup) + " " + size);
  }

  private static int rounds(Setup setup) {
    List<NodeId> white = setup.nodes().stream().filter(setup::isInitiator).toList();
    int rounds = 1;
    for (; white.size() > 1; rounds++) {
      List<NodeId> ring = white;
      int size = ring.size();
      white =
          IntStream.range(0, size)
              .filter(i -> ring.get(i).outranks(ring.get((i + 1) % size)))
              .filter(i -> ring.get(i).outranks(ring.get((i + size - 1) % size)))
              .mapToObj(ring::get)
              .toList();
    }
    return rounds;
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4})
  void holdsOnEverySmallRingWithAnyInitiators(int size) {
    for (String ring : Samples.rings(size)) {
      Samples.subsets(ring).forEach(initiators -> assertProven(setup(FRANKLIN, ring, initiators)));
    }
  }

  @Test
  void winningByBeatingBothNeighboursElectsEveryLocalMaximum() {
    assertThat(refutation(setup(variant(FRANKLIN, WinsAtOnce::new), "ring:1,3,2,4", "all")))
        .contains("Two leaders: 3 and 4");
  }

  @Test
  void withoutTheOwnIdRuleALoneCandidateGoesRoundForEver() {
    Algorithm broken = variant(FRANKLIN, WinsAtOnce::new);
    assertThat(problem(setup(broken, "ring:1", "all"))).contains("not ended after");
    assertThat(problem(setup(broken, "ring:3", "2"))).contains("not ended after");
  }

  @Test
  void turningBlackWithoutPassingTheQueueOnDeadlocks() {
    assertThat(refutation(setup(variant(FRANKLIN, KeepsItsQueue::new), "ring:3,1,2", "all")))
        .contains("Deadlock");
  }

  @Test
  void takingAnyTwoValuesMixesRounds() {
    Setup setup = setup(variant(FRANKLIN, TakesAnyTwo::new), "ring:3,1,2", "all");
    assertThat(LongStream.range(0, 300).map(seed -> count(simulation(setup, seed).run(), "VALUE")))
        .allMatch(values -> values >= 11 && values <= 16)
        .anyMatch(values -> values != 12);
  }

  @Test
  void tellingTheDirectionByTheSenderFailsOnARingOfTwo() {
    Algorithm broken = variant(FRANKLIN, GoesByTheSender::new);
    assertProven(setup(broken, "ring:3", "all"));
    assertThat(refutation(setup(broken, "ring:2", "all"))).contains("Deadlock");
  }

  @Test
  void sleepersThatHaveNoRuleBlockTheRing() {
    assertThat(refutation(setup(variant(FRANKLIN, SleepsOn::new), "ring:3", "1 2")))
        .contains("Deadlock");
  }

  private static final class WinsAtOnce extends Franklin.Node {
    WinsAtOnce(Place place) {
      super(place);
    }

    @Override
    void endRound(NodeId a, NodeId b) {
      if (self().outranks(a) && self().outranks(b)) {
        win();
      } else if (a.outranks(self()) || b.outranks(self())) {
        turnBlack();
      } else {
        beginRound();
      }
    }
  }

  private static final class KeepsItsQueue extends Franklin.Node {
    KeepsItsQueue(Place place) {
      super(place);
    }

    @Override
    void turnBlack() {
      queued = null;
      super.turnBlack();
    }
  }

  private static final class TakesAnyTwo extends Franklin.Node {
    TakesAnyTwo(Place place) {
      super(place);
    }

    @Override
    boolean areFromOneSide(Franklin.Value first, Franklin.Value second) {
      return false;
    }

    @Override
    void endRound(NodeId a, NodeId b) {
      super.endRound(b.equals(self()) ? b : a, b);
    }
  }

  private static final class GoesByTheSender extends Franklin.Node {
    GoesByTheSender(Place place) {
      super(place);
    }

    @Override
    protected void onMessage(NodeId from, Franklin.Message message) {
      Franklin.Direction guess =
          from.equals(previous()) ? Franklin.Direction.FORWARD : Franklin.Direction.BACKWARD;
      super.onMessage(
          from,
          message instanceof Franklin.Value value
              ? new Franklin.Value(value.id(), guess)
              : message);
    }
  }

  private static final class SleepsOn extends Franklin.Node {
    SleepsOn(Place place) {
      super(place);
    }

    @Override
    protected void onMessage(NodeId from, Franklin.Message message) {
      if (isInitiator()) {
        super.onMessage(from, message);
      }
    }
  }
}
