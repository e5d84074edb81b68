package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.assertProven;
import static dev.caucus.algorithms.Runs.count;
import static dev.caucus.algorithms.Runs.problem;
import static dev.caucus.algorithms.Runs.refutation;
import static dev.caucus.algorithms.Runs.row;
import static dev.caucus.algorithms.Runs.run;
import static dev.caucus.algorithms.Runs.setup;
import static dev.caucus.algorithms.Runs.variant;
import static dev.caucus.algorithms.Runs.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChangRobertsTest {
  private static final Algorithm COURSE = new ChangRoberts();
  private static final Algorithm KRAKOWIAK = new Krakowiak();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,2,3,4,5 | all | 5 9 5  | 5 9 5
          5,4,3,2,1 | all | 5 15 5 | 5 15 5
          3,1,4,5,2 | all | 5 10 5 | 5 10 5
          3,1,4,5,2 | 1   | 1 5 5  | 5 7 5
          3,1,4,5,2 | 1 3 | 3 9 5  | 5 9 5
          1,2,3,4,5 | 1   | 1 5 5  | 5 9 5
          0,1,2     | 0   | 0 3 3  | 2 5 3
          1,2       | 1   | 1 2 2  | 2 3 2
          1         | all | 1 1 1  | 1 1 1
          """)
  void leaderAndCountsAreTheSameOnEverySchedule(
      String ring, String initiators, String course, String krakowiak) {
    for (int seed = 0; seed < 10; seed++) {
      assertThat(row(run(setup(COURSE, "ring:" + ring, initiators), seed), "ELECT", "END"))
          .isEqualTo(course);
      assertThat(row(run(setup(KRAKOWIAK, "ring:" + ring, initiators), seed), "ELECT", "END"))
          .isEqualTo(krakowiak);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void courseVersionCostsWhatTheFormulasSay(int k) {
    int n = 5;
    String initiators = String.join(" ", words("0 1 2 3 4").subList(0, k));
    double harmonic = IntStream.rangeClosed(1, k).mapToDouble(i -> 1.0 / i).sum();
    int worst = k * n - k * (k - 1) / 2;
    assertCosts(COURSE, n, List.of(initiators), n + k - 1, worst, n * harmonic);
  }

  @Test
  void krakowiakCostsWhatTheFormulasSay() {
    assertCosts(KRAKOWIAK, 5, words("0 1 2 3 4"), 5, 9, 7);
    assertCosts(KRAKOWIAK, 5, List.of("all"), 9, 15, 137.0 / 12);
  }

  private static void assertCosts(
      Algorithm algorithm, int size, List<String> initiators, int best, int worst, double mean) {
    LongSummaryStatistics elects = new LongSummaryStatistics();
    for (String ring : Samples.rings(size)) {
      initiators.forEach(set -> elects.accept(count(run(setup(algorithm, ring, set), 1), "ELECT")));
    }
    assertThat(elects.getMin()).isEqualTo(best);
    assertThat(elects.getMax()).isEqualTo(worst);
    assertThat(elects.getAverage()).isCloseTo(mean, within(1e-9));
  }

  @Property(tries = 100, seed = "1")
  void eachVersionElectsItsOwnKindOfHighest(@ForAll long seed) {
    Setup course = Samples.setup(COURSE, seed, 30);
    Setup krakowiak = Samples.setup(KRAKOWIAK, seed, 30);
    int size = course.nodes().size();
    assertThat(row(run(course, seed), "END"))
        .isEqualTo(Collections.max(course.initiators()) + " " + size);
    assertThat(row(run(krakowiak, seed), "END"))
        .isEqualTo(Collections.max(course.nodes()) + " " + size);
  }

  @Test
  void bothHoldOnEveryRingOfFourWithAnyInitiators() {
    for (String ring : Samples.rings(4)) {
      for (String initiators : Samples.subsets(ring)) {
        assertProven(setup(COURSE, ring, initiators));
        assertProven(setup(KRAKOWIAK, ring, initiators));
      }
    }
  }

  @Test
  void startGuardThatStaysTrueSendsWithoutEnd() {
    assertThat(problem(setup(variant(COURSE, StartsAgain::new), "ring:3", "1")))
        .contains("not ended after");
  }

  @Test
  void zeroAsTheMarkerSwallowsIdZero() {
    Algorithm broken = variant(COURSE, ZeroMeansNone::new);
    assertProven(setup(broken, "ring:1,2", "1"));
    assertThat(refutation(setup(broken, "ring:0,1", "0"))).contains("Deadlock");
  }

  @Test
  void comparingWithThePositionElectsTheWrongNode() {
    assertThat(refutation(setup(variant(COURSE, ComparesPosition::new), "ring:2,0,1", "2")))
        .contains("elected 1, but 2 should win");
  }

  @Test
  void testingForTheOwnIdUnderTheComparisonElectsNobody() {
    assertThat(refutation(setup(variant(COURSE, NestsTheTest::new), "ring:2", "all")))
        .contains("Deadlock");
  }

  @Test
  void krakowiakWithoutItsWakeUpMissesTheHighest() {
    assertThat(refutation(setup(variant(KRAKOWIAK, ChangRoberts.Node::new), "ring:1,2", "1")))
        .contains("elected 1, but 2 should win");
  }

  private static final class StartsAgain extends ChangRoberts.Node {
    private enum Timer {
      GUARD
    }

    StartsAgain(Place place) {
      super(place);
    }

    @Override
    protected void onStart() {
      stand();
      setTimer(Timer.GUARD, Duration.ofMillis(1));
    }

    @Override
    protected void onTimer(Enum<?> timer) {
      onStart();
    }
  }

  private static final class ZeroMeansNone extends ChangRoberts.Node {
    ZeroMeansNone(Place place) {
      super(place);
    }

    @Override
    void onRival(ChangRoberts.Elect elect) {
      if ((highest == null ? 0 : highest.id()) < elect.id().id()) {
        pass(elect);
      }
    }
  }

  private static final class ComparesPosition extends ChangRoberts.Node {
    ComparesPosition(Place place) {
      super(place);
    }

    @Override
    void onElect(ChangRoberts.Elect elect) {
      if (elect.id().id() == self().index()) {
        super.onElect(new ChangRoberts.Elect(self()));
      } else {
        onRival(elect);
      }
    }
  }

  private static final class NestsTheTest extends ChangRoberts.Node {
    NestsTheTest(Place place) {
      super(place);
    }

    @Override
    void onElect(ChangRoberts.Elect elect) {
      if (highest == null || elect.id().outranks(highest)) {
        super.onElect(elect);
      }
    }
  }
}
