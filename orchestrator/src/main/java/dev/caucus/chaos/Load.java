package dev.caucus.chaos;

import dev.caucus.client.LockClient;
import dev.caucus.cluster.Cluster;
import dev.caucus.v1.Member;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;

/** Clients at every voter that contend for two locks, and observers of who leads. */
final class Load implements AutoCloseable {
  private static final List<Integer> PERMITS = List.of(1, 3);
  // So that even a single voter has more clients than permits.
  private static final int FEWEST_CLIENTS = 4;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<LockClient> clients = new ArrayList<>();
  private final List<LeaderObserver> observers = new ArrayList<>();
  private final Queue<History.Hold> holds = new ConcurrentLinkedQueue<>();
  private final Map<String, Long> latestGrant = new ConcurrentHashMap<>();

  Load(Cluster cluster, Path credentials, long seed, LongSupplier clock) {
    // Names of its own, so that no real job's lock is touched.
    String prefix = "chaos-" + UUID.randomUUID().toString().substring(0, 8) + "-k";
    List<String> endpoints = new ArrayList<>();
    for (Member voter : cluster.voters()) {
      endpoints.add(cluster.address(voter).toString());
      observers.add(new LeaderObserver(cluster, voter, clock));
    }
    for (int i = 0; i < Math.max(FEWEST_CLIENTS, endpoints.size()); i++) {
      // Half stay with their node while it answers, so that the minority side always has askers.
      LockClient client =
          i % 2 == 0
              ? LockClient.pinned(endpoints, credentials)
              : LockClient.connect(endpoints, credentials);
      clients.add(client);
      for (int permits : PERMITS) {
        threads.execute(
            new Contender(
                client.lock(prefix + permits, permits),
                permits,
                seed * 31 + i * 7L + permits,
                clock,
                this::add));
      }
      Collections.rotate(endpoints, 1);
    }
    observers.forEach(threads::execute);
  }

  /** Whether every lock has been granted at this time or later. */
  boolean hasProgressedSince(long nanos) {
    return latestGrant.values().stream().filter(time -> time >= nanos).count() == PERMITS.size();
  }

  History history(List<History.Fault> faults) {
    List<History.Reign> reigns =
        observers.stream().flatMap(observer -> observer.reigns().stream()).toList();
    return new History(List.copyOf(holds), reigns, faults);
  }

  @Override
  public void close() {
    threads.shutdownNow();
    threads.close();
    clients.forEach(LockClient::close);
  }

  private void add(History.Hold hold) {
    holds.add(hold);
    latestGrant.merge(hold.lock(), hold.from(), Math::max);
  }
}
