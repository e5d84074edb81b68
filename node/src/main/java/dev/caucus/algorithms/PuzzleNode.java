package dev.caucus.algorithms;

import static java.util.stream.Collectors.joining;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A process of the {@link Puzzle}. It votes, hosts its columns, and decides if it is elected. */
class PuzzleNode extends ChangRoberts.Rules<Puzzle.Message> {
  private final Map<Integer, PuzzleColumn> columns = new TreeMap<>();

  /** A SOLUTION or NO_SOLUTION that waits until the leader is known. */
  private Puzzle.@Nullable Message finding;

  private Puzzle.@Nullable Decide decision;

  PuzzleNode(Place place) {
    super(place);
  }

  @Override
  protected void onStart() {
    if (isInitiator()) {
      stand();
    }
    for (int index = self().index();
        index < equation().columns();
        index += setup().nodes().size()) {
      columns.put(index, new PuzzleColumn(index));
    }
    for (PuzzleColumn column : List.copyOf(columns.values())) {
      column.choose(this);
    }
  }

  @Override
  protected void onMessage(NodeId from, Puzzle.Message message) {
    switch (message) {
      case Puzzle.Election election -> {
        onElectionMessage(election.step());
        reportFinding();
      }
      case Puzzle.Propose propose -> inColumn(propose.to(), c -> c.onPropose(propose, this));
      case Puzzle.Nogood nogood -> inColumn(nogood.to(), c -> c.onNogood(nogood, this));
      case Puzzle.Solution solution -> onSolution(solution);
      case Puzzle.NoSolution none -> decide(Map.of());
      case Puzzle.Decide decide -> {
        rule("learn the decision");
        stop(decide);
      }
    }
  }

  private void inColumn(int index, Consumer<PuzzleColumn> action) {
    PuzzleColumn column = columns.get(index);
    if (column == null) {
      rule("the search is over: drop it");
    } else {
      action.accept(column);
    }
  }

  void onSolution(Puzzle.Solution solution) {
    if (equation().isSolvedBy(solution.digits())) {
      decide(solution.digits());
    } else {
      rule("the sum is wrong: drop it");
    }
  }

  final void decide(Map<String, Integer> digits) {
    if (decision != null) {
      rule("already decided: drop it");
      return;
    }
    rule("decide");
    Puzzle.Decide decide = new Puzzle.Decide(digits);
    stop(decide);
    for (NodeId node : setup().nodes()) {
      if (!node.equals(self())) {
        send(node, decide);
      }
    }
  }

  private void stop(Puzzle.Decide decide) {
    decision = decide;
    finding = null;
    columns.clear();
  }

  private void reportFinding() {
    NodeId leader = leader();
    if (finding != null && leader != null) {
      rule("tell the leader");
      send(leader, finding);
      finding = null;
    }
  }

  @Override
  final void sendOn(ChangRoberts.Message message) {
    send(next(), new Puzzle.Election(message));
  }

  // What the columns use

  final Equation equation() {
    return setup().get(Puzzle.EQUATION);
  }

  void sendToColumn(int column, Puzzle.Message message) {
    send(Puzzle.owner(setup(), column), message);
  }

  final void columnRule(String name) {
    rule(name);
  }

  /** Ends this process's part in the search. */
  final void found(Puzzle.Message result) {
    finding = result;
    columns.clear();
    reportFinding();
  }

  @Override
  public @Nullable Record output() {
    return decision;
  }

  @Override
  public Appearance appearance() {
    Appearance role =
        columns.isEmpty() || isLeader() ? super.appearance() : Appearance.of("searching");
    return role.withCaption(
        columns.values().stream().map(column -> column.caption(equation())).collect(joining("; ")));
  }
}
