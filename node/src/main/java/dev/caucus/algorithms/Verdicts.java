package dev.caucus.algorithms;

import static java.util.Objects.requireNonNull;

import dev.caucus.machine.Agreement;
import dev.caucus.machine.Election;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What the algorithms have in common when they judge a run or its settings. */
final class Verdicts {
  /** For elections that only converge. The checker shows the overlap on request. */
  static final Invariant ONE_LEADER_NOT_PROMISED =
      new Invariant(
          Election.ONE_LEADER.name(),
          Election.ONE_LEADER.description(),
          false,
          Election.ONE_LEADER.violation());

  private Verdicts() {}

  static boolean agreeOnLiveLeader(List<Report> reports) {
    Agreement agreement = Agreement.among(reports);
    return agreement.agreeing() == nodes(reports).count()
        && nodes(reports).anyMatch(report -> report.node().equals(agreement.leader()));
  }

  /** Whether every initiator is down, and no node that is up names a leader. */
  static boolean nobodyStands(Setup setup, List<Report> reports) {
    return nodes(reports)
        .noneMatch(report -> setup.isInitiator(report.node()) || report.leader() != null);
  }

  /** A run that broke no promise, but needs a word of explanation. */
  static Outcome remark(String sentence) {
    return new Outcome(null, Map.of(), List.of(line(sentence)));
  }

  /** Large numbers are grouped alike in every locale. */
  @SuppressWarnings("AnnotateFormatMethod") // Its annotation is not a dependency.
  static InputException refusal(String format, Object... figures) {
    return new InputException(String.format(Locale.ROOT, format, figures));
  }

  static Outcome.Table line(String text) {
    return new Outcome.Table(text, List.of(), List.of());
  }

  static <T extends Record> T output(Report report, Class<T> type) {
    return type.cast(requireNonNull(report.output()));
  }

  private static Stream<Report> nodes(List<Report> reports) {
    return reports.stream().filter(report -> !report.node().isHelper());
  }
}
