package dev.caucus.check;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a search ended, with the schedule that leads to what it found, if it found something. */
record Verdict(CheckResult.Stop stop, @Nullable Finding finding, List<Move> schedule) {
  static Verdict stopped(CheckResult.Stop stop) {
    return new Verdict(stop, null, List.of());
  }

  static Verdict found(Finding finding, List<Move> schedule) {
    return new Verdict(CheckResult.Stop.VIOLATION, finding, schedule);
  }
}
