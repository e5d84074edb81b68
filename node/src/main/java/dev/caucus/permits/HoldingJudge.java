package dev.caucus.permits;

import dev.caucus.machine.Monitor;
import dev.caucus.machine.NodeId;
import dev.caucus.permits.Deed.Holds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Judges what clients hold, against true time: each slot has one holder, the holders of a lock
 * agree on K, and fences only rise. A client that has crashed holds until its deadline.
 */
final class HoldingJudge {
  private final Monitor.Run run;
  private final List<Holding> holdings = new ArrayList<>();
  private final Map<Slot, Long> fences = new HashMap<>();
  private long entries;
  private int mostHolders;

  HoldingJudge(Monitor.Run run) {
    this.run = run;
  }

  /** Says whether the client has only now begun to hold. */
  boolean holds(NodeId client, Holds permit) {
    long now = run.nowNanos();
    holdings.removeIf(holding -> holding.until() <= now);
    boolean renewal = holdings.removeIf(holding -> holding.isOf(client, permit));
    if (!renewal) {
      enter(client, permit);
    }
    holdings.add(new Holding(client, permit, run.trueTimeOf(client, permit.deadlineNanos())));
    mostHolders = Math.max(mostHolders, holders(Workload.MAIN_LOCK));
    return !renewal;
  }

  private void enter(NodeId client, Holds permit) {
    entries++;
    String what = "%s holds slot %d of %s".formatted(client, permit.slot(), permit.lock());
    if (permit.slot() < 0 || permit.slot() >= permit.permits()) {
      run.fail("A holder too many: " + what + ", which has " + permit.permits() + " permits.");
    }
    for (Holding other : holdings) {
      Holds rival = other.permit();
      if (rival.lock().equals(permit.lock()) && rival.slot() == permit.slot()) {
        run.fail("A holder too many: " + what + ", and so does " + other.client() + ".");
      } else if (rival.lock().equals(permit.lock()) && rival.permits() != permit.permits()) {
        run.fail(
            "Two locks under one name: " + what + " with another K than " + other.client() + ".");
      }
    }
    Long before = fences.put(new Slot(permit.lock(), permit.slot()), permit.fence());
    if (permit.fence() <= (before == null ? 0 : before)) {
      run.fail("A fence fell: " + what + " with " + permit.fence() + ", after " + before + ".");
    }
  }

  void leaves(NodeId client, Holds permit) {
    holdings.removeIf(holding -> holding.isOf(client, permit));
  }

  int holders(String lock) {
    int count = 0;
    for (Holding holding : holdings) {
      count += holding.until() > run.nowNanos() && holding.permit().lock().equals(lock) ? 1 : 0;
    }
    return count;
  }

  long entries() {
    return entries;
  }

  int mostHolders() {
    return mostHolders;
  }

  private record Slot(String lock, int index) {}

  private record Holding(NodeId client, Holds permit, long until) {
    boolean isOf(NodeId holder, Holds held) {
      return client.equals(holder)
          && permit.fence() == held.fence()
          && permit.slot() == held.slot()
          && permit.lock().equals(held.lock());
    }
  }
}
