package dev.caucus.algorithms;

import static java.util.Objects.requireNonNull;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.machine.Terse;
import dev.caucus.machine.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Solves WORD+WORD=WORD by asynchronous backtracking, after Yokoo, Durfee, Ishida and Kuwabara
 * (1992). Letters stand for distinct digits, and no number of several digits begins with 0.
 *
 * <p>Assumes FIFO channels between all processes, and no failures. The columns are dealt out to the
 * processes in turn, units first, and each is searched by a {@link PuzzleColumn}. Meanwhile {@link
 * ChangRoberts} elects a leader. The last column reports a solution to it, or any column reports
 * that there is none, and the leader decides. A solution proves itself, so nothing has to detect
 * termination.
 *
 * <p>Invariants: at most one leader, and only a solution is decided. Cost: exponential in the
 * number of letters at worst; about 200 PROPOSE and NOGOOD for LONGER+LARGER=MIDDLE.
 */
public final class Puzzle implements Algorithm {
  public sealed interface Message {}

  /** An ELECT or END of Chang and Roberts. */
  public record Election(ChangRoberts.Message step) implements Message {}

  /** From one column to a later one. */
  public record Propose(int from, int to, Filling value) implements Message {}

  /** From one column to an earlier one: these values, by column, cannot all hold. */
  public record Nogood(int from, int to, Map<Integer, Filling> values) implements Message {}

  public record Solution(Map<String, Integer> digits) implements Message {}

  public record NoSolution() implements Message {}

  /** The leader's word, and each process's output. It has no digits if there is no solution. */
  public record Decide(Map<String, Integer> digits) implements Message {}

  /** A value for a whole column: the carry into it, and the digits of the two addends. */
  public record Filling(int carry, int first, int second) implements Terse {
    @Override
    public String toString() {
      return first + "+" + second + (carry == 0 ? "" : "+1");
    }
  }

  static final Parameter<Equation> EQUATION =
      new Parameter<>(
          "equation",
          "WORD+WORD=WORD",
          "The sum to solve, with at most ten different letters.",
          "LONGER+LARGER=MIDDLE",
          Equation::parse);

  static NodeId owner(Setup setup, int column) {
    return setup.nodes().get(column % setup.nodes().size());
  }

  @Override
  public String name() {
    return "puzzle";
  }

  @Override
  public String summary() {
    return "Solves WORD+WORD=WORD column by column; an elected leader decides.";
  }

  @Override
  public Shape shape() {
    return Shape.RING;
  }

  @Override
  public Class<?> messageType() {
    return Message.class;
  }

  @Override
  public Optional<Class<? extends Record>> outputType() {
    return Optional.of(Decide.class);
  }

  @Override
  public Machine<?> newMachine(Place place) {
    return new PuzzleNode(place);
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(EQUATION);
  }

  /** Every owner of a column searches, but only the initiators stand for election. */
  @Override
  public boolean starts(Setup setup, NodeId process) {
    return setup.isInitiator(process) || process.index() < setup.get(EQUATION).columns();
  }

  @Override
  public List<Invariant> invariants() {
    return List.of(dev.caucus.machine.Election.ONE_LEADER);
  }

  @Override
  public boolean hasEnded(Setup setup, List<Report> reports) {
    return reports.size() == setup.nodes().size()
        && reports.stream().allMatch(report -> report.leader() != null && report.output() != null);
  }

  @Override
  public Outcome conclude(Setup setup, List<Report> reports) {
    Decide decision = Verdicts.output(reports.getFirst(), Decide.class);
    if (!Verdicts.agreeOnLiveLeader(reports)
        || !reports.stream().allMatch(report -> decision.equals(report.output()))) {
      return Outcome.failed("The nodes disagree about the leader or its decision.");
    }
    Equation equation = setup.get(EQUATION);
    Map<String, Integer> digits = decision.digits();
    boolean solved = !digits.isEmpty();
    if (solved && !equation.isSolvedBy(digits)) {
      return Outcome.failed(
          "The decision, %s, does not solve %s.".formatted(equation.describe(digits), equation));
    }
    Map<String, @Nullable Object> result = new LinkedHashMap<>();
    result.put("solvable", solved);
    result.put(
        "digits",
        solved
            ? Values.plain(
                Views.map(equation.letters(), l -> l, l -> requireNonNull(digits.get(l))))
            : null);
    String verdict =
        solved
            ? equation + " is solved by " + equation.describe(digits) + "."
            : equation + " has no solution.";
    return new Outcome(null, result, List.of(Verdicts.line(verdict), columns(setup, digits)));
  }

  private static Outcome.Table columns(Setup setup, Map<String, Integer> digits) {
    Equation equation = setup.get(EQUATION);
    return new Outcome.Table(
        "Columns, from the units up",
        List.of("COLUMN", "SUM", "NODE", "OWNS"),
        Views.list(
            equation.columns(),
            column ->
                List.of(
                    Integer.toString(column),
                    equation.describe(column),
                    owner(setup, column).name(),
                    equation.lettersOwnedBy(column).stream()
                        .map(
                            letter -> digits.isEmpty() ? letter : letter + "=" + digits.get(letter))
                        .collect(Collectors.joining(" ")))));
  }
}
