package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.assertProven;
import static dev.caucus.algorithms.Runs.assertRefused;
import static dev.caucus.algorithms.Runs.count;
import static dev.caucus.algorithms.Runs.refutation;
import static dev.caucus.algorithms.Runs.row;
import static dev.caucus.algorithms.Runs.run;
import static dev.caucus.algorithms.Runs.setup;
import static dev.caucus.algorithms.Runs.succeeded;
import static dev.caucus.algorithms.Runs.variant;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Topology;
import dev.caucus.sim.Simulation;
import dev.caucus.trace.RunSummary;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PuzzleTest {
  private static final Algorithm PUZZLE = new Puzzle();

  @Test
  void columnsHaveTheirLettersAndLocalValues() {
    Equation equation = Equation.parse("LONGER+LARGER=MIDDLE");
    assertThat(IntStream.range(0, 6).map(column -> equation.fillings(column).size()))
        .containsExactly(9, 17, 18, 144, 144, 8);
    assertThat(IntStream.range(0, 6).mapToObj(c -> String.join("", equation.lettersOwnedBy(c))))
        .containsExactly("RE", "L", "GD", "N", "OAI", "M");
  }

  @Test
  void withTheOldestMessageFirstTheSearchHasAKnownCost() {
    Simulation simulation = Simulation.of(setup(PUZZLE, "ring:6", "all")).fifo().build();
    simulation.runUntil(() -> simulation.messages().containsKey("SOLUTION"), Duration.ofHours(1));
    assertThat(simulation.messages()).containsEntry("PROPOSE", 119L).containsEntry("NOGOOD", 48L);
    assertThat(row(succeeded(simulation.finish()), "ELECTION", "SOLUTION", "DECIDE"))
        .isEqualTo("6 17 1 5");
  }

  @Test
  void randomSchedulesCostLittleMore() {
    Setup setup = setup(PUZZLE, "ring:6", "all");
    assertThat(
            LongStream.range(0, 50)
                .mapToObj(seed -> run(setup, seed))
                .mapToLong(run -> count(run, "PROPOSE") + count(run, "NOGOOD"))
                .average()
                .orElseThrow())
        .isLessThan(242);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 6, 40})
  void aClusterOfAnySizeFindsOneOfTheFourSolutions(int size) {
    RunSummary run = run(setup(PUZZLE, "ring:" + size, "1"), size);
    assertThat(run.agreement().leader()).hasToString("1");
    assertThat(verdict(run))
        .containsAnyOf(
            "207563 + 283563 = 491126",
            "287563 + 203563 = 491126",
            "179205 + 185205 = 364410",
            "189205 + 175205 = 364410");
  }

  @ParameterizedTest
  @CsvSource({
    "SEND+MORE=MONEY, 9567 + 1085 = 10652",
    "' send + more = money ', 9567 + 1085 = 10652",
    "DONALD+GERALD=ROBERT, 526485 + 197485 = 723970",
    "TO+GO=OUT, 21 + 81 = 102",
    "éà+çà=àüé, 21 + 81 = 102",
    "A+B=A, 1 + 0 = 1",
    "AB+AB=AB, has no solution",
    "ABC+D=E, has no solution",
    "A+B=CDE, has no solution"
  })
  void otherPuzzlesAreSolvedOrRefuted(String equation, String expected) {
    assertThat(verdict(run(setup(PUZZLE, "ring:4", "all", "equation=" + equation), 1)))
        .contains(expected);
  }

  @Test
  void theResultNamesEachLettersDigitOrSaysThatThereIsNone() {
    assertThat(run(setup(PUZZLE, "ring:2", "all", "equation=TO+GO=OUT"), 1).outcome().result())
        .hasToString("{solvable=true, digits={T=2, O=1, G=8, U=0}}");
    assertThat(run(setup(PUZZLE, "ring:2", "all", "equation=A+A=AA"), 1).outcome().result())
        .hasToString("{solvable=false, digits=null}");
  }

  @Property(tries = 100, seed = "1")
  void findsASolutionExactlyWhenTryingAllDigitsDoes(@ForAll long seed) {
    Random random = new Random(seed);
    int length = 1 + random.nextInt(3);
    List<String> words =
        List.of(
            word(random, length),
            word(random, 1 + random.nextInt(length)),
            word(random, length + random.nextInt(2)));
    Topology graph = Samples.graph(random, 6);
    Map<String, String> settings = Map.of("equation", "%s+%s=%s".formatted(words.toArray()));
    RunSummary run = run(Setup.of(PUZZLE, graph, Samples.someNodes(random, graph), settings), seed);
    assertThat(run.outcome().result().get("solvable")).isEqualTo(isSolvable(words, ""));
  }

  private static String word(Random random, int length) {
    return random
        .ints(length, 'A', 'E')
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  /** Given the digits of the first few of A to D. */
  private static boolean isSolvable(List<String> words, String digits) {
    if (digits.length() < 4) {
      return IntStream.range(0, 10)
          .anyMatch(next -> !digits.contains("" + next) && isSolvable(words, digits + next));
    }
    int[] numbers = new int[3];
    for (int i = 0; i < 3; i++) {
      for (int at = 0; at < words.get(i).length(); at++) {
        if (at > 0 && numbers[i] == 0) {
          return false;
        }
        numbers[i] = 10 * numbers[i] + digits.charAt(words.get(i).charAt(at) - 'A') - '0';
      }
    }
    return numbers[0] + numbers[1] == numbers[2];
  }

  @ParameterizedTest
  @CsvSource({
    "ABCD+EFGH=IJK, 11 different letters",
    "A+B, WORD+WORD=WORD",
    "A+B+C=D, WORD+WORD=WORD",
    "A1+B=C, in letters",
    "'', WORD+WORD=WORD",
    "AAAAAAAAAAAAAAAAAAAAA+B=C, over 20 letters"
  })
  void badEquationsAreRefused(String equation, String cause) {
    assertRefused(() -> setup(PUZZLE, "ring:3", "all", "equation=" + equation), cause);
  }

  @Test
  void smallPuzzlesHoldOnEverySchedule() {
    assertProven(setup(PUZZLE, "ring:3", "all", "equation=TO+GO=OUT"));
    assertProven(setup(PUZZLE, "ring:2", "all", "equation=AB+AB=BA"));
  }

  @Test
  void withoutNogoodsTheSearchIsStuck() {
    Setup setup = setup(variant(PUZZLE, SendsNoNogood::new), "ring:3", "1", "equation=TO+GO=OUT");
    assertThat(refutation(setup)).contains("Deadlock");
  }

  @Test
  void aWrongDecisionIsNoticed() {
    Setup setup = setup(variant(PUZZLE, DecidesWrongly::new), "ring:2", "1", "equation=A+A=B");
    assertThat(refutation(setup)).contains("2 + 2 = 5, does not solve");
  }

  private static String verdict(RunSummary run) {
    return run.outcome().tables().getFirst().title();
  }

  private static final class SendsNoNogood extends PuzzleNode {
    SendsNoNogood(Place place) {
      super(place);
    }

    @Override
    void sendToColumn(int column, Puzzle.Message message) {
      if (message instanceof Puzzle.Propose) {
        super.sendToColumn(column, message);
      }
    }
  }

  private static final class DecidesWrongly extends PuzzleNode {
    DecidesWrongly(Place place) {
      super(place);
    }

    @Override
    void onSolution(Puzzle.Solution solution) {
      decide(Map.of("A", 2, "B", 5));
    }
  }
}
