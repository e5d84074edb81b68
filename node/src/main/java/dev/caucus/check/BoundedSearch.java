package dev.caucus.check;

import dev.caucus.machine.Monitored;
import dev.caucus.machine.Setup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The search for an algorithm that reads clocks, whose states never run out. It follows the
 * punctual schedule up to a horizon, then every schedule with one departure from it, then those
 * with two, and so on. Breadth first by steps would never get as far as the end of a first lease.
 */
final class BoundedSearch {
  static final int DEFAULT_MAX_STATES = 200_000;
  private static final Duration DEFAULT_TIME_SCALE = Duration.ofSeconds(1);
  private static final int TIME_SCALES_IN_A_RUN = 4;

  private final Setup setup;
  private final CheckOptions options;
  private final PropertyJudge judge;
  private final Tally tally;
  private final long horizonNanos;
  private final long outageNanos;
  private final Freezer freezer = new Freezer();
  private final Set<Long> seen = new HashSet<>();
  private List<Branch> nextRound = new ArrayList<>();

  BoundedSearch(Setup setup, CheckOptions options, PropertyJudge judge, Tally tally) {
    this.setup = setup;
    this.options = options;
    this.judge = judge;
    this.tally = tally;
    Duration scale =
        setup.algorithm() instanceof Monitored timed ? timed.timeScale(setup) : DEFAULT_TIME_SCALE;
    this.horizonNanos =
        Objects.requireNonNullElse(options.horizon, scale.multipliedBy(TIME_SCALES_IN_A_RUN))
            .toNanos();
    // Long enough for a lease to lapse and pass on while its holder is away.
    this.outageNanos = scale.toNanos() * 3 / 2;
  }

  Verdict run() {
    Verdict verdict = explore(null);
    // A round that a limit cuts short should still have sampled the whole length of the run.
    Random order = new Random(1);
    for (int departures = 1; verdict == null && !nextRound.isEmpty(); departures++) {
      List<Branch> round = nextRound;
      nextRound = new ArrayList<>();
      Collections.shuffle(round, order);
      for (int i = 0; verdict == null && i < round.size(); i++) {
        verdict = explore(round.get(i));
      }
      if (verdict == null) {
        tally.reachedDepth(departures);
      }
    }
    return verdict == null ? Verdict.stopped(CheckResult.Stop.HORIZON) : verdict;
  }

  /** Follows a branch until the horizon, or a state that another has been through. */
  private @Nullable Verdict explore(@Nullable Branch branch) {
    TimedRun run = new TimedRun(setup, options, outageNanos);
    List<Move> moves = branch == null ? List.of() : approach(run, branch);
    Fingerprinter fingerprinter = new Fingerprinter(freezer, run);
    while (true) {
      Finding finding = makeAndJudge(run, moves);
      if (finding != null) {
        return Verdict.found(finding, run.schedule());
      }
      if (!seen.add(fingerprinter.ofCurrentState())) {
        return null;
      }
      CheckResult.Stop limit = tally.admitState();
      if (limit != null) {
        return Verdict.stopped(limit);
      }
      Move punctual = run.punctualMove();
      if (punctual == null || punctual.timeNanos() > horizonNanos) {
        return null;
      }
      for (int choice = run.departures(punctual).size() - 1; choice >= 0; choice--) {
        nextRound.add(new Branch(branch, run.schedule().size(), choice));
      }
      moves = List.of(punctual);
    }
  }

  /** Runs up to the branch's own departure, and returns that. */
  private static List<Move> approach(TimedRun run, Branch branch) {
    if (branch.parent() != null) {
      approach(run, branch.parent()).forEach(run::make);
    }
    while (run.schedule().size() < branch.step()) {
      run.make(Objects.requireNonNull(run.punctualMove()));
    }
    return run.departures(Objects.requireNonNull(run.punctualMove())).get(branch.choice());
  }

  private @Nullable Finding makeAndJudge(TimedRun run, List<Move> moves) {
    for (Move move : moves) {
      tally.countTransition();
      Finding failure = run.make(move);
      if (failure != null) {
        return failure;
      }
      tally.handled(run.execution().process(move.process()));
    }
    Finding finding = judge.anyState(run.execution());
    return finding == null && judge.chosen().contains(Property.HISTORY)
        ? run.brokenHistory()
        : finding;
  }

  /** The parent's schedule, but with the departure of that number at that step. */
  private record Branch(@Nullable Branch parent, int step, int choice) {}
}
