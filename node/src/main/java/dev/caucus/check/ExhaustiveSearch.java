package dev.caucus.check;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Visits every reachable state, breadth first, so that the first violation has the fewest steps.
 */
final class ExhaustiveSearch {
  static final int DEFAULT_MAX_STATES = 10_000_000;
  private static final int NONE = -1;

  // Only a variable that keeps growing makes a search this deep, and each level costs a longer
  // replay.
  private static final int MAX_DEPTH = 5_000;

  private final PropertyJudge judge;
  private final Tally tally;
  private final Successors successors;
  private final GlobalState current;
  private final StateStore store = new StateStore();
  private final IntColumn parents = new IntColumn();

  /** For each state, where its first ordinary move leads; NONE for a quiet state. */
  private final IntColumn firstSuccessors = new IntColumn();

  ExhaustiveSearch(Setup setup, CheckOptions options, PropertyJudge judge, Tally tally) {
    this.judge = judge;
    this.tally = tally;
    LocalStates locals = new LocalStates(setup, tally);
    successors = new Successors(setup, options, locals);
    current = new GlobalState(setup, locals);
    for (NodeId process : setup.processes()) {
      LocalState first = locals.first(process);
      boolean isDown = options.down.contains(process.name());
      current.setLocal(isDown ? locals.react(first, Event.Simple.CRASH).next() : first);
    }
  }

  Verdict run() {
    Verdict verdict = visitAll();
    if (verdict.stop() != CheckResult.Stop.STATE_LIMIT) {
      return verdict;
    }
    RandomDescents descents = new RandomDescents(successors, judge, tally);
    while (descents.hasStepsLeft()) {
      store.load(0, current);
      Verdict found = descents.descend(current);
      if (found != null) {
        return found;
      }
    }
    return verdict;
  }

  private Verdict visitAll() {
    current.seal();
    store.intern(current);
    Verdict verdict = admit(current, NONE);
    int depth = 0;
    int endOfLevel = 1;
    for (int number = 0; verdict == null && number < store.size(); number++) {
      if (number == endOfLevel) {
        tally.reachedDepth(++depth);
        endOfLevel = store.size();
      }
      verdict = depth < MAX_DEPTH ? visit(number) : Verdict.stopped(CheckResult.Stop.DEPTH_LIMIT);
    }
    if (verdict == null && judge.chosen().contains(Property.TERMINATION)) {
      verdict = findLivelock();
    }
    return verdict == null ? Verdict.stopped(CheckResult.Stop.EXHAUSTED) : verdict;
  }

  private @Nullable Verdict visit(int number) {
    expand(number);
    if (successors.ordinaryCount() == 0) {
      firstSuccessors.add(NONE);
      tally.countEnding();
      Finding finding = judge.quietState(current);
      if (finding != null) {
        return Verdict.found(finding, scheduleTo(number));
      }
    }
    for (int i = 0; i < successors.count(); i++) {
      store.prefetch(successors.get(i).state);
    }
    for (int i = 0; i < successors.count(); i++) {
      Successors.Successor next = successors.get(i);
      tally.countTransition();
      Finding failure = next.failure;
      if (failure != null) {
        Move fatal = next.move();
        List<Move> schedule = scheduleTo(number);
        schedule.add(fatal);
        return Verdict.found(failure, schedule);
      }
      int reached = store.intern(next.state);
      if (i == 0 && successors.ordinaryCount() > 0) {
        firstSuccessors.add(reached);
      }
      Verdict verdict = reached == parents.size() ? admit(next.state, number) : null;
      if (verdict != null) {
        return verdict;
      }
    }
    return null;
  }

  private @Nullable Verdict admit(GlobalState state, int parent) {
    parents.add(parent);
    CheckResult.Stop limit = tally.admitState();
    if (limit != null) {
      return Verdict.stopped(limit);
    }
    Finding finding = judge.anyState(state);
    return finding == null ? null : Verdict.found(finding, scheduleTo(parents.size() - 1));
  }

  /** Looks for the nearest state from which no quiet one can be reached, and shows its loop. */
  private @Nullable Verdict findLivelock() {
    BitSet doomed = new BitSet();
    doomed.set(0, store.size());
    // Following first moves clears nearly every state, at no cost of expanding it again.
    boolean cleared = true;
    while (cleared) {
      cleared = clearEscaping(doomed, false) || clearEscaping(doomed, true);
    }
    if (doomed.isEmpty()) {
      return null;
    }
    int number = doomed.nextSetBit(0);
    List<Move> schedule = scheduleTo(number);
    List<Integer> walked = new ArrayList<>();
    for (; doomed.get(number); number = firstSuccessors.get(number)) {
      doomed.clear(number);
      walked.add(number);
      schedule.add(moveBetween(number, firstSuccessors.get(number)));
    }
    int loop = walked.size() - walked.indexOf(number);
    String problem =
        "Livelock: the last %s can repeat for ever, and no order of events ends the run."
            .formatted(loop == 1 ? "step" : loop + " steps");
    return Verdict.found(new Finding(Property.TERMINATION, problem), schedule);
  }

  private boolean clearEscaping(BitSet doomed, boolean byAnyMove) {
    boolean cleared = false;
    for (int at = doomed.length() - 1; at >= 0; at = doomed.previousSetBit(at - 1)) {
      int first = firstSuccessors.get(at);
      if (first == NONE || !doomed.get(first) || (byAnyMove && escapes(at, doomed))) {
        doomed.clear(at);
        cleared = true;
      }
    }
    return cleared;
  }

  private boolean escapes(int number, BitSet doomed) {
    expand(number);
    for (int i = 0; i < successors.ordinaryCount(); i++) {
      if (!doomed.get(store.intern(successors.get(i).state))) {
        return true;
      }
    }
    return false;
  }

  private List<Move> scheduleTo(int target) {
    List<Move> backwards = new ArrayList<>();
    for (int number = target; number > 0; number = parents.get(number)) {
      backwards.add(moveBetween(parents.get(number), number));
    }
    return new ArrayList<>(backwards.reversed());
  }

  // Finding the move again is cheaper than keeping one for every state.
  private Move moveBetween(int from, int to) {
    expand(from);
    int i = 0;
    while (store.intern(successors.get(i).state) != to) {
      i++;
    }
    return successors.get(i).move();
  }

  private void expand(int number) {
    store.load(number, current);
    successors.expand(current);
  }
}
