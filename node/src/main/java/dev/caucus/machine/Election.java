package dev.caucus.machine;

import java.util.List;
import java.util.Optional;

/** An algorithm that ends with every node naming the same live leader. */
public interface Election extends Algorithm {
  Invariant ONE_LEADER =
      new Invariant("one-leader", "At most one process leads.", true, Election::rivalLeaders);

  @Override
  default boolean hasEnded(Setup setup, List<Report> reports) {
    return reports.stream().allMatch(report -> report.node().isHelper() || report.leader() != null);
  }

  @Override
  default Outcome conclude(Setup setup, List<Report> reports) {
    Agreement agreement = Agreement.among(reports);
    NodeId leader = agreement.leader();
    if (leader == null) {
      return Outcome.failed("No node names a leader.");
    }
    for (Report report : reports) {
      if (!report.node().isHelper() && !leader.equals(report.leader())) {
        return Outcome.failed(
            "The nodes disagree: %s name %s as the leader, but %s names %s."
                .formatted(agreement.agreeing(), leader, report.node(), report.leader()));
      }
    }
    return reports.stream().anyMatch(report -> report.node().equals(leader))
        ? Outcome.OK
        : Outcome.failed("The nodes name " + leader + " as the leader, but it is down.");
  }

  @Override
  default List<Invariant> invariants() {
    return List.of(ONE_LEADER);
  }

  private static Optional<String> rivalLeaders(Invariant.World world) {
    NodeId first = null;
    for (Machine<?> machine : world.machines()) {
      if (machine.isLeader()) {
        if (first != null) {
          return Optional.of("Two leaders: " + first + " and " + machine.self() + ".");
        }
        first = machine.self();
      }
    }
    return Optional.empty();
  }
}
