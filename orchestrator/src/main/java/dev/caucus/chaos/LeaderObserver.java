package dev.caucus.chaos;

import dev.caucus.cluster.Cluster;
import dev.caucus.v1.DescribeRequest;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/** Keeps asking one voter whether it leads. */
final class LeaderObserver implements Runnable {
  private static final Duration CALL_LIMIT = Duration.ofSeconds(30);

  private final Cluster cluster;
  private final Member voter;
  private final LongSupplier clock;
  private final Map<Long, History.Reign> byTerm = new ConcurrentHashMap<>();

  LeaderObserver(Cluster cluster, Member voter, LongSupplier clock) {
    this.cluster = cluster;
    this.voter = voter;
    this.clock = clock;
  }

  List<History.Reign> reigns() {
    return List.copyOf(byTerm.values());
  }

  @Override
  public void run() {
    Duration interval = cluster.lease().dividedBy(25);
    try {
      while (!Thread.interrupted()) {
        Thread.sleep(ask() ? interval : interval.multipliedBy(5));
      }
    } catch (InterruptedException e) {
      // The run is over.
    }
  }

  /** Returns whether the voter answered. */
  private boolean ask() {
    long asked = clock.getAsLong();
    try {
      Description said =
          cluster
              .control(voter)
              .withDeadlineAfter(CALL_LIMIT)
              .describe(DescribeRequest.getDefaultInstance());
      if (!said.getName().isEmpty() && said.getService().getLeader().equals(said.getName())) {
        long term = said.getService().getTerm();
        byTerm.merge(
            term,
            new History.Reign(said.getName(), term, clock.getAsLong(), asked),
            (first, latest) -> new History.Reign(first.node(), term, first.by(), latest.still()));
      }
      return true;
    } catch (StatusRuntimeException e) {
      return false;
    }
  }
}
