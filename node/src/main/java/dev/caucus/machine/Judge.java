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
            "Deadlock: nothing is in flight and no timer is set, but the run has not ended.");
      }
      return historian == null
          ? setup.algorithm().conclude(setup, reports)
          : historian.apply(reports);
    } catch (RuntimeException | AssertionError e) {
      return Outcome.failed(Failures.in("Judging the run", e));
    }
  }
}
