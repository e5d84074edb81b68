package dev.caucus.quorum;

import dev.caucus.machine.Machine;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Report;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Judges leadership against true time: one leader at a time, in rising terms. A reign stays in
 * force after a crash, since others may still be acting on it. Once the faults are over, all nodes
 * must come to follow one leader, and then nothing may unseat it.
 */
public final class LeadershipJudge implements Monitor {
  /** Time for the messages that the faults delayed to arrive, and to have their effect. */
  private static final int LEASES_TO_SETTLE = 4;

  private static final int LEASES_OF_CALM = 2;
  private static final long NOT_YET = Long.MAX_VALUE;
  private static final Optional<String> AGREEMENT = Optional.of("a leader that all nodes follow");
  private static final Optional<String> CALM = Optional.of("a spell of calm");

  private final Run run;
  private final Voters voters;
  private final LeaseTiming timing;
  private final Set<NodeId> blank = new HashSet<>();
  private final Set<NodeId> down = new HashSet<>();
  private @Nullable NodeId ruler;
  private @Nullable Reign reign;
  private long reignEnds;
  private long topTerm;
  private int elections;
  private long nextLook = NOT_YET;
  private long agreedSince = NOT_YET;
  private long calmSince = NOT_YET;

  public LeadershipJudge(Run run) {
    this.run = run;
    voters = Voters.among(run.setup().nodes());
    timing = LeaseTiming.of(run.setup());
  }

  @Override
  public void stepped(Machine<?> machine) {
    if (machine instanceof Contender contender) {
      Reign claimed = contender.reignInForce();
      if (claimed != null) {
        observe(machine.self(), claimed);
      } else if (machine.self().equals(ruler)) {
        ruler = null;
        reignEnds = Math.min(reignEnds, run.nowNanos());
      }
    }
    if (run.nowNanos() >= nextLook) {
      nextLook = run.nowNanos() + timing.tick();
      lookForAgreement();
    }
  }

  private void observe(NodeId node, Reign claimed) {
    boolean same = node.equals(ruler) && claimed.term() == topTerm;
    if (same && claimed.equals(reign)) {
      return;
    }
    boolean inForce = run.nowNanos() < reignEnds;
    if (!same && inForce && !node.equals(ruler)) {
      run.fail(
          "Two leaders: node %s leads in term %d while the reign of term %d is in force."
              .formatted(node, claimed.term(), topTerm));
    } else if (!same || !inForce) {
      beginReign(node, claimed.term());
    }
    ruler = node;
    reign = claimed;
    reignEnds = run.trueTimeOf(node, claimed.untilNanos());
  }

  private void beginReign(NodeId node, long term) {
    if (term <= topTerm) {
      run.fail("Node %s begins to lead in term %d, after term %d.".formatted(node, term, topTerm));
    } else if (isCalm()) {
      run.fail("Node " + node + " unseated the leader, although nothing had failed.");
    }
    topTerm = term;
    elections++;
    agreedSince = NOT_YET;
  }

  private void lookForAgreement() {
    long now = run.nowNanos();
    boolean agreed = ruler != null && now < reignEnds;
    for (Machine<?> machine : run.machines()) {
      agreed &= machine.self().isHelper() || Objects.equals(ruler, machine.leader());
    }
    if (!agreed && isCalm()) {
      run.fail("The nodes no longer follow one leader, although nothing has failed.");
    }
    agreedSince = agreed ? Math.min(agreedSince, now) : NOT_YET;
    if (agreed && now - agreedSince >= LEASES_TO_SETTLE * timing.lease()) {
      calmSince = Math.min(calmSince, now);
    }
  }

  /** Whether the faults are over and have had all their effects, so that nothing may go wrong. */
  public boolean isCalm() {
    return calmSince != NOT_YET;
  }

  @Override
  public void announced(NodeId process, Record announcement) {
    if (announcement instanceof Notice notice) {
      if (notice.kind().equals(Ballot.DISK_LOST)) {
        blank.add(process);
      } else if (notice.kind().equals(Ballot.RELEARNED)) {
        blank.remove(process);
      }
    }
  }

  @Override
  public void restarted(NodeId process, boolean withBlankDisk) {
    down.remove(process);
  }

  @Override
  public void crashed(NodeId process) {
    down.add(process);
    if (process.equals(ruler)) {
      ruler = null;
    }
  }

  @Override
  public void demandProgress() {
    nextLook = run.nowNanos();
    agreedSince = NOT_YET;
    calmSince = NOT_YET;
  }

  @Override
  public Optional<String> awaited() {
    if (!promisesProgress()) {
      return Optional.empty();
    }
    if (!isCalm()) {
      return AGREEMENT;
    }
    if (run.nowNanos() - calmSince < LEASES_OF_CALM * timing.lease()) {
      return CALM;
    }
    return Optional.empty();
  }

  /** Founders that crash before their first save can leave too few disks for any election. */
  public boolean promisesProgress() {
    return blank.isEmpty() || progressesWithout(down);
  }

  @Override
  public boolean survivesDiskLoss(NodeId process) {
    return progressesWithout(Set.of(process));
  }

  @Override
  public boolean progressesWithout(Set<NodeId> absent) {
    int intact = 0;
    for (NodeId voter : voters.byRank()) {
      intact += absent.contains(voter) || blank.contains(voter) ? 0 : 1;
    }
    return intact >= voters.majority();
  }

  @Override
  public Outcome conclude(List<Report> reports) {
    return new Outcome(null, Map.of("elections", (long) elections, "term", topTerm), List.of());
  }
}
