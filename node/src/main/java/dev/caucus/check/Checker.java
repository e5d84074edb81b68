package dev.caucus.check;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Setup;

/** Runs an algorithm under every order of events, and returns a run that breaks it if one does. */
public final class Checker {
  public static final int MAX_NODES = 100;

  private Checker() {}

  /** Checks what the algorithm promises, with no faults. */
  public static CheckResult check(Setup setup) {
    return check(setup, new CheckOptions());
  }

  /** Throws {@link InputException} if the options or the algorithm do not allow a check. */
  public static CheckResult check(Setup setup, CheckOptions options) {
    validate(setup, options);
    PropertyJudge judge = new PropertyJudge(setup.algorithm(), options.properties);
    boolean isTimed = setup.algorithm().timing() == Algorithm.Timing.CLOCKS;
    Tally tally =
        new Tally(
            options,
            isTimed ? BoundedSearch.DEFAULT_MAX_STATES : ExhaustiveSearch.DEFAULT_MAX_STATES);
    Verdict verdict;
    try {
      verdict =
          isTimed
              ? new BoundedSearch(setup, options, judge, tally).run()
              : new ExhaustiveSearch(setup, options, judge, tally).run();
    } catch (OutOfMemoryError e) {
      // A few huge states can fill the heap between two looks at it. They are all garbage by now.
      verdict = Verdict.stopped(CheckResult.Stop.MEMORY_LIMIT);
    }
    Finding finding = verdict.finding();
    Violation violation =
        finding == null
            ? null
            : new Violation(
                finding.property(),
                finding.problem(),
                Transcript.of(setup, options.down, verdict.schedule()));
    return tally.result(verdict.stop(), violation, judge.chosen());
  }

  private static void validate(Setup setup, CheckOptions options) {
    if (setup.nodes().size() > MAX_NODES) {
      throw new InputException(
          "A check takes at most %s nodes, and this topology has %s; try 3 to 6, or use simulate."
              .formatted(MAX_NODES, setup.nodes().size()));
    }
    if (options.horizon != null && setup.algorithm().timing() != Algorithm.Timing.CLOCKS) {
      throw new InputException(
          setup.algorithm().name()
              + " reads no clocks, so its runs have no horizon; leave that out.");
    }
    if (options.restarts > 0 && options.crashes == 0 && options.down.isEmpty()) {
      throw new InputException("Only a node that is down can restart; allow a crash too.");
    }
    if (options.down.stream().map(setup::node).toList().containsAll(setup.nodes())) {
      throw new InputException("Every node is down from the start; leave at least one up.");
    }
  }
}
