package dev.caucus.permits;

import dev.caucus.machine.Monitor;
import dev.caucus.machine.NodeId;
import dev.caucus.permits.Deed.Asks;
import dev.caucus.permits.Deed.Ending;
import dev.caucus.quorum.LeaseTiming;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Judges how the clients of the main lock fare while nothing fails: none waits beside an idle
 * permit, none is passed over again and again, and none loses what it holds.
 */
final class ServiceJudge {
  private final Monitor.Run run;
  private final HoldingJudge holdings;
  private final int permits;

  /** Far longer than any exchange of messages. */
  private final long slack;

  private final Map<NodeId, Wait> waits = new LinkedHashMap<>();
  private final Set<NodeId> served = new HashSet<>();
  private long changedAt;

  ServiceJudge(Monitor.Run run, HoldingJudge holdings) {
    this.run = run;
    this.holdings = holdings;
    permits = run.setup().get(Permits.PERMITS);
    slack = Math.max(LeaseTiming.of(run.setup()).tick(), Duration.ofMillis(50).toNanos());
  }

  void asks(NodeId client, Asks asks) {
    boolean nodeIsUp = run.machines().stream().anyMatch(up -> up.self().equals(asks.node()));
    if (nodeIsUp && asks.lock().equals(Workload.MAIN_LOCK)) {
      waits.put(client, new Wait(run.nowNanos()));
    }
  }

  void enters(NodeId client) {
    served.add(client);
    Wait ended = waits.remove(client);
    if (ended == null) {
      return;
    }
    changedAt = run.nowNanos();
    waits.forEach(
        (other, wait) -> {
          // A recovery may serve one request of each client out of turn.
          if (wait.since + slack < ended.since
              && ++wait.overtaken > 2 * run.setup().get(Permits.CLIENTS)) {
            run.fail(other + " starves: clients that asked later are served again and again.");
          }
        });
  }

  void leaves(NodeId client, Ending ending) {
    if (waits.remove(client) == null) {
      changedAt = run.nowNanos();
    }
    if (ending == Ending.LOST) {
      run.fail(client + " lost its permit, although nothing had failed.");
    }
  }

  void look() {
    if (waits.isEmpty() || run.nowNanos() - changedAt < slack) {
      return;
    }
    Map.Entry<NodeId, Wait> oldest = waits.entrySet().iterator().next();
    if (run.nowNanos() - oldest.getValue().since >= slack
        && holdings.holders(Workload.MAIN_LOCK) < permits) {
      run.fail(oldest.getKey() + " waits beside an idle permit.");
    }
  }

  boolean hasServed(NodeId client) {
    return served.contains(client);
  }

  private static final class Wait {
    final long since;
    int overtaken;

    Wait(long since) {
      this.since = since;
    }
  }
}
