package dev.caucus.bench.cases;

import com.google.common.base.Preconditions;
import dev.caucus.bench.rig.Rig;
import dev.caucus.bench.rig.Samples;
import dev.caucus.bench.rig.Usage;
import dev.caucus.bench.systems.Caucus;
import dev.caucus.bench.systems.Ensemble;
import dev.caucus.client.ClusterLock;
import dev.caucus.client.LockClient;
import dev.caucus.client.Permit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A node at its limits, at a lease of 1 s. Throws if a permit is lost or has two holders. */
public final class Scale {
  private static final int ASKING_AT_ONCE = 200;

  private Scale() {}

  /** Each round has new names, so a leak would show as a heap that grows from round to round. */
  public static void run(Rig rig) throws Exception {
    Caucus caucus = new Caucus(1_000);
    Ensemble ensemble = Ensemble.start(rig, caucus, 3);
    int names = rig.scaled(100_000, 5_000);
    int waiters = rig.scaled(10_000, 1_000);
    List<String> endpoint = List.of(Rig.address(ensemble.port(0)));
    try (LockClient client = LockClient.pinned(endpoint, rig.credentials())) {
      rig.report(
          "live heap at the start", caucus.toString(), Usage.liveHeap(rig, ensemble.processes()));
      for (int round = 1; round <= rig.scaled(3, 1); round++) {
        String subject = caucus + ", round " + round;
        ensemble.settledLeader();
        String prefix = round + "-";
        rig.report(
            "take " + names + " locks",
            subject,
            Samples.timed(1, () -> hoard(client, prefix, names)));
        ensemble.settledLeader();
        ClusterLock lock = client.lock("crowded");
        rig.report(
            "serve " + waiters + " waiters", subject, Samples.timed(1, () -> crowd(lock, waiters)));
        rig.report("resident", subject, Usage.resident(ensemble.processes()));
        rig.report("live heap", subject, Usage.liveHeap(rig, ensemble.processes()));
      }
    }
  }

  private static long hoard(LockClient client, String prefix, int names) throws Exception {
    List<Permit> permits = new ArrayList<>();
    long begun = System.nanoTime();
    try (ExecutorService threads =
        Executors.newFixedThreadPool(ASKING_AT_ONCE, Thread.ofVirtual().factory())) {
      List<Callable<Permit>> asks =
          IntStream.range(0, names)
              .<Callable<Permit>>mapToObj(i -> client.lock(prefix + i)::acquire)
              .toList();
      for (Future<Permit> permit : threads.invokeAll(asks)) {
        permits.add(permit.get());
      }
    }
    long nanos = System.nanoTime() - begun;
    Rig.sleepMillis(3_000);
    permits.forEach(Scale::release);
    return nanos;
  }

  private static long crowd(ClusterLock lock, int waiters) throws Exception {
    AtomicInteger holders = new AtomicInteger();
    List<Future<Integer>> turns = new ArrayList<>();
    Permit gate = lock.acquire();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < waiters; i++) {
        turns.add(
            threads.submit(
                () -> {
                  Permit permit = lock.acquire();
                  int together = holders.incrementAndGet();
                  Thread.sleep(Duration.ofNanos(1));
                  holders.decrementAndGet();
                  release(permit);
                  return together;
                }));
      }
      Rig.sleepMillis(3_000);
      long begun = System.nanoTime();
      release(gate);
      for (Future<Integer> turn : turns) {
        Preconditions.checkState(turn.get() == 1, "Two held at once");
      }
      return System.nanoTime() - begun;
    }
  }

  private static void release(Permit permit) {
    try (permit) {
      Preconditions.checkState(permit.isValid(), "Lost %s: %s", permit, permit.loss());
    }
  }
}
