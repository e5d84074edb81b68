package dev.caucus.algorithms;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One agent of asynchronous backtracking. It fills one column of the {@link Puzzle}, and gives way
 * to the earlier columns. Its effects go through the process that hosts it.
 */
final class PuzzleColumn {
  private final transient int index;
  private Puzzle.@Nullable Filling value;

  /** The latest value heard from each earlier column. */
  private final Map<Integer, Puzzle.Filling> view = new TreeMap<>();

  /** For a value of this column, the earlier values that rule it out. */
  private final Map<Puzzle.Filling, Map<Integer, Puzzle.Filling>> nogoods = new HashMap<>();

  PuzzleColumn(int index) {
    this.index = index;
  }

  /** Such as "R+R=E: 3+3". */
  String caption(Equation equation) {
    return equation.describe(index).replace(" ", "") + ": " + (value == null ? "?" : value);
  }

  void onPropose(Puzzle.Propose propose, PuzzleNode node) {
    node.columnRule("update the view");
    view.put(propose.from(), propose.value());
    nogoods.values().removeIf(nogood -> !agreesWithView(nogood));
    choose(node);
  }

  void onNogood(Puzzle.Nogood nogood, PuzzleNode node) {
    Map<Integer, Puzzle.Filling> rest = new TreeMap<>(nogood.values());
    if (value == null || !value.equals(rest.remove(index))) {
      node.columnRule("about an old value: drop it");
    } else if (agreesWithView(rest)) {
      node.columnRule("store the nogood");
      nogoods.put(value, rest);
      value = null;
      choose(node);
    } else {
      node.columnRule("about another view: propose again");
      node.sendToColumn(nogood.from(), new Puzzle.Propose(index, nogood.from(), value));
    }
  }

  private boolean agreesWithView(Map<Integer, Puzzle.Filling> values) {
    return view.entrySet().containsAll(values.entrySet());
  }

  void choose(PuzzleNode node) {
    Equation equation = node.equation();
    while (value == null || earliestConflict(equation, value) != null) {
      NavigableMap<Integer, Puzzle.Filling> reasons = new TreeMap<>();
      Puzzle.Filling free = firstFree(equation, reasons);
      if (free != null) {
        propose(free, node);
      } else if (reasons.isEmpty()) {
        node.columnRule("empty nogood: no solution");
        node.found(new Puzzle.NoSolution());
        return;
      } else {
        backtrack(reasons, node);
      }
    }
    if (index == equation.columns() - 1) {
      reportIfSolved(value, node);
    }
  }

  /** Adds one reason for each value that it passes over. */
  private Puzzle.@Nullable Filling firstFree(
      Equation equation, Map<Integer, Puzzle.Filling> reasons) {
    for (Puzzle.Filling candidate : equation.fillings(index)) {
      Map.Entry<Integer, Puzzle.Filling> conflict = earliestConflict(equation, candidate);
      if (conflict != null) {
        reasons.put(conflict.getKey(), conflict.getValue());
      } else if (nogoods.containsKey(candidate)) {
        reasons.putAll(nogoods.get(candidate));
      } else {
        return candidate;
      }
    }
    return null;
  }

  private Map.@Nullable Entry<Integer, Puzzle.Filling> earliestConflict(
      Equation equation, Puzzle.Filling candidate) {
    for (Map.Entry<Integer, Puzzle.Filling> earlier : view.entrySet()) {
      if (equation.conflict(earlier.getKey(), earlier.getValue(), index, candidate)) {
        return earlier;
      }
    }
    return null;
  }

  private void propose(Puzzle.Filling free, PuzzleNode node) {
    node.columnRule("take the first free value");
    value = free;
    for (int later = index + 1; later < node.equation().columns(); later++) {
      node.sendToColumn(later, new Puzzle.Propose(index, later, free));
    }
  }

  private void backtrack(NavigableMap<Integer, Puzzle.Filling> reasons, PuzzleNode node) {
    node.columnRule("no value left: backtrack");
    int latest = reasons.lastKey();
    node.sendToColumn(
        latest, new Puzzle.Nogood(index, latest, Collections.unmodifiableMap(reasons)));
    view.remove(latest);
    nogoods.values().removeIf(nogood -> nogood.containsKey(latest));
  }

  private void reportIfSolved(Puzzle.Filling own, PuzzleNode node) {
    if (view.size() < index) {
      return;
    }
    List<Puzzle.Filling> assignment = new ArrayList<>(view.values());
    assignment.add(own);
    for (int later = 1; later < index; later++) {
      for (int earlier = 0; earlier < later; earlier++) {
        if (node.equation()
            .conflict(earlier, assignment.get(earlier), later, assignment.get(later))) {
          return;
        }
      }
    }
    node.columnRule("every column fits");
    node.found(new Puzzle.Solution(node.equation().digits(assignment)));
  }
}
