package dev.caucus.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Follows random runs to their end. A breadth-first search that a limit has cut short may have seen
 * only beginnings, and would otherwise say nothing of deadlocks and results.
 */
final class RandomDescents {
  private static final int STEPS_IN_ALL = 20_000;
  private static final int STEPS_IN_A_RUN = 2_000;

  private final Successors successors;
  private final PropertyJudge judge;
  private final Tally tally;
  private final Random random = new Random(1);
  private int stepsLeft = STEPS_IN_ALL;

  RandomDescents(Successors successors, PropertyJudge judge, Tally tally) {
    this.successors = successors;
    this.judge = judge;
    this.tally = tally;
  }

  boolean hasStepsLeft() {
    return stepsLeft > 0;
  }

  /** Takes the first state of a run, and changes it. Returns a verdict only for a violation. */
  @Nullable Verdict descend(GlobalState state) {
    List<Move> schedule = new ArrayList<>();
    Finding finding = null;
    while (finding == null && schedule.size() < STEPS_IN_A_RUN && stepsLeft-- > 0) {
      successors.expand(state);
      if (successors.ordinaryCount() == 0) {
        tally.countEnding();
        finding = judge.quietState(state);
        break;
      }
      Successors.Successor next = successors.get(random.nextInt(successors.count()));
      schedule.add(next.move());
      state.copyFrom(next.state);
      finding = next.failure == null ? judge.anyState(state) : next.failure;
    }
    return finding == null ? null : Verdict.found(finding, schedule);
  }
}
