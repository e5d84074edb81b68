package dev.caucus.machine;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The verdict on a run in which nothing more will happen, the same on every host. */
public final class Judge {
  private Judge() {}

  /** A historian's conclusion, if there is one, takes the place of the algorithm's own. */
  public static Outcome quietRun(
      Setup setup, List<Report> reports, @Nullable Function<List<Report>, Outcome> historian) {
    try {
      if (!setup.algorithm().hasEnded(setup, reports)) {
        return Outcome.failed(
            "Deadlock: nothing is in flight and no timer is set, but the run has not ended."
                + undecided(setup, reports));
      }
      return historian == null
          ? setup.algorithm().conclude(setup, reports)
          : historian.apply(reports);
    } catch (RuntimeException | AssertionError e) {
      return Outcome.failed(Failures.in("Judging the run", e));
    }
  }

  private static String undecided(Setup setup, List<Report> reports) {
    List<NodeId> nodes =
        reports.stream()
            .filter(report -> !report.node().isHelper() && report.leader() == null)
            .map(Report::node)
            .toList();
    if (!(setup.algorithm() instanceof Election) || nodes.isEmpty()) {
      return "";
    }
    return nodes.size() == 1
        ? " Node " + nodes.getFirst() + " names no leader."
        : " Node %s and %s more name no leader.".formatted(nodes.getFirst(), nodes.size() - 1);
  }
}
