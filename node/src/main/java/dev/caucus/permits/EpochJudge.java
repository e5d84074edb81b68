package dev.caucus.permits;

import dev.caucus.machine.Monitor;
import dev.caucus.machine.NodeId;
import java.util.HashMap;
import java.util.Map;

/**
 * Judges, against true time, that no node could grant in an epoch once a later one has begun. That
 * shows a fault in recovery even when no client happens to ask at the wrong moment.
 */
final class EpochJudge {
  private final Monitor.Run run;
  private final Map<NodeId, Spell> spells = new HashMap<>();
  private long topEpoch;
  private int epochs;

  /** Until when the nodes that crashed while they ran may have left holders behind. */
  private long orphanedUntil;

  EpochJudge(Monitor.Run run) {
    this.run = run;
  }

  void stepped(PermitsVoter voter) {
    NodeId node = voter.self();
    if (!voter.exchange.isRunning()) {
      spells.remove(node);
      return;
    }
    long epoch = voter.exchange.mail().epoch();
    long until = voter.station.onHostClock(voter.lease.until());
    Spell known = spells.get(node);
    if (known != null && known.epoch() == epoch && known.ownUntil() == until) {
      return;
    }
    spells.put(node, new Spell(epoch, until, run.trueTimeOf(node, until)));
    if (epoch > topEpoch) {
      topEpoch = epoch;
      epochs++;
      if (run.nowNanos() < orphanedUntil) {
        run.fail(
            "Node " + node + " runs in a new epoch, while a crashed node's lease is in force.");
      }
    }
    spells.forEach(this::checkIsCurrent);
  }

  private void checkIsCurrent(NodeId node, Spell spell) {
    if (spell.epoch() < topEpoch && run.nowNanos() < spell.trueUntil()) {
      run.fail(
          "Node %s can grant in epoch %d, after epoch %d has begun."
              .formatted(node, spell.epoch(), topEpoch));
    }
  }

  void crashed(NodeId process) {
    Spell spell = spells.remove(process);
    if (spell != null) {
      orphanedUntil = Math.max(orphanedUntil, spell.trueUntil());
    }
  }

  int epochs() {
    return epochs;
  }

  private record Spell(long epoch, long ownUntil, long trueUntil) {}
}
