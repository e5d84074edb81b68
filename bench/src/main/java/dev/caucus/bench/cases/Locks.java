package dev.caucus.bench.cases;

import static dev.caucus.bench.clients.Workload.MUTEX;

import com.google.common.base.Preconditions;
import dev.caucus.bench.clients.Contender;
import dev.caucus.bench.clients.Workload;
import dev.caucus.bench.rig.Rig;
import dev.caucus.bench.rig.Samples;
import dev.caucus.bench.rig.Usage;
import dev.caucus.bench.systems.Caucus;
import dev.caucus.bench.systems.Contestant;
import dev.caucus.bench.systems.Ensemble;
import dev.caucus.bench.systems.Etcd;
import dev.caucus.bench.systems.Lab;
import dev.caucus.bench.systems.ZooKeeper;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** Cycles of acquire and release, the time of a hand-over, and the memory afterwards. */
public final class Locks {
  private static final int PROCESSES = 5;
  private static final Workload ALONE = new Workload(1, 1, MUTEX, 1, 0);
  private static final Workload CONTENDED = new Workload(PROCESSES, 1, MUTEX, 1, 0);
  private static final Workload THREE_PERMITS = new Workload(PROCESSES, 1, 3, 1, 0);
  private static final List<Workload> FEW = List.of(CONTENDED, THREE_PERMITS, ALONE);
  private static final List<Workload> MORE =
      List.of(
          new Workload(PROCESSES, 1, 1, 1, 0),
          new Workload(1, 1, 1, 1, 0),
          new Workload(PROCESSES, 1, MUTEX, 1, 1_000),
          new Workload(PROCESSES, 1, 3, 1, 1_000),
          new Workload(PROCESSES, 10, MUTEX, 1_000, 0),
          new Workload(PROCESSES, 10, MUTEX, 100_000, 0),
          new Workload(PROCESSES, 200, MUTEX, 1, 0));

  private final Rig rig;
  private final String subject;
  private final List<Contender> clients;
  private final Set<ProcessHandle> processes;

  private Locks(Rig rig, String subject, List<Contender> clients, List<ProcessHandle> members) {
    this.rig = rig;
    this.subject = subject;
    this.clients = clients;
    processes = new HashSet<>(members);
    clients.forEach(client -> processes.add(client.process().handle()));
    clients.forEach(Contender::timeoutMillis);
  }

  public static void caucus(Rig rig) throws Exception {
    inFull(rig, new Caucus(Caucus.DEFAULT_LEASE_MILLIS), 5, 100);
  }

  public static void peers(Rig rig) throws Exception {
    inFull(rig, ZooKeeper.DEFAULTS, 3, 100);
    inFull(rig, Etcd.DEFAULTS, 3, 20);
  }

  private static void inFull(Rig rig, Contestant.WithLocks system, int size, int warmUpSeconds)
      throws Exception {
    Ensemble ensemble = Ensemble.start(rig, system, size);
    Locks locks = of(rig, system, ensemble);
    List<Workload> loads =
        Stream.concat(FEW.stream(), MORE.stream().limit(rig.scaled(MORE.size(), 0)))
            .filter(load -> load.permits() == MUTEX || system.hasSemaphore())
            .toList();
    locks.warmUp(warmUpSeconds, system.hasSemaphore());
    locks.handOver();
    locks.measure(loads);
    rig.report("resident after the locks", locks.subject, Usage.resident(ensemble.processes()));
    rig.close();
  }

  private static Locks of(Rig rig, Contestant.WithLocks system, Ensemble ensemble) {
    List<Contender> clients =
        IntStream.range(0, PROCESSES)
            .mapToObj(i -> system.contender(rig, ensemble.port(i)))
            .toList();
    return new Locks(
        rig, system + ", " + ensemble.members().size() + " members", clients, ensemble.processes());
  }

  /** Three and seven voters, five from {@code up}, and five that are embedded in their clients. */
  public static void otherClusters(Rig rig) throws Exception {
    Caucus caucus = new Caucus(Caucus.DEFAULT_LEASE_MILLIS);
    for (int voters : List.of(3, 7)) {
      of(rig, caucus, Ensemble.start(rig, caucus, voters)).inBrief(80);
    }

    Lab lab = new Lab(rig);
    lab.up(PROCESSES);
    List<Contender> clients =
        lab.nodes().stream()
            .map(
                node ->
                    Contender.start(rig, "caucus", node.get("address").asText(), lab.credentials()))
            .toList();
    new Locks(rig, "Caucus from up", clients, lab.processes()).inBrief(30);

    List<Integer> ports = rig.ports(PROCESSES);
    List<Contender> hosts =
        ports.stream()
            .map(
                port ->
                    Contender.start(
                        rig, "embedded", Rig.address(port), rig.credentials(), rig.path("data")))
            .toList();
    caucus.found(rig, ports);
    new Locks(rig, "Caucus embedded", hosts, List.of()).inBrief(50);
  }

  private void inBrief(int warmUpSeconds) throws DataFormatException {
    warmUp(warmUpSeconds, true);
    measure(FEW);
    rig.close();
  }

  private void warmUp(int seconds, boolean semaphore) throws DataFormatException {
    // Locks that seldom collide keep a system busiest, and so warm it soonest.
    Workload spread = new Workload(PROCESSES, 2, MUTEX, 20, 0);
    for (Workload load : List.of(spread, semaphore ? THREE_PERMITS : spread, ALONE, CONTENDED)) {
      Contender.run(rig, clients, load, Duration.ofMillis(rig.scaled(seconds * 250, 300)));
    }
  }

  private void measure(List<Workload> loads) throws DataFormatException {
    int millis = rig.scaled(2_000, 700);
    for (Workload load : loads) {
      Samples rate = new Samples("cycles/s");
      Histogram waits = new Histogram(2);
      long most = 0;
      long cpuBefore = Usage.cpuNanos(processes);
      for (int trial = 0; trial < rig.scaled(3, 1); trial++) {
        Contender.Outcome outcome = Contender.run(rig, clients, load, Duration.ofMillis(millis));
        rate.add(outcome.waits().getTotalCount() * 1000.0 / millis);
        waits.add(outcome.waits());
        most = Math.max(most, outcome.mostHolders());
      }
      double cpuNanos = (double) (Usage.cpuNanos(processes) - cpuBefore);
      rig.report(
          load.toString(),
          subject,
          "%s; wait p50 %s ms, p99 %s ms; CPU %s us/cycle; most holders %d"
              .formatted(
                  rate,
                  Samples.round(waits.getValueAtPercentile(50) / 1e6),
                  Samples.round(waits.getValueAtPercentile(99) / 1e6),
                  Samples.round(cpuNanos / 1e3 / Math.max(1, waits.getTotalCount())),
                  most));
    }
  }

  /** From just before one process releases until the next one's acquire returns. */
  private void handOver() throws Exception {
    Deque<Contender> turns = new ArrayDeque<>(clients);
    turns.element().grantedAt(turns.element().ask("baton"));
    Callable<Long> trial =
        () -> {
          Contender holder = turns.remove();
          turns.add(holder);
          long asked = turns.element().ask("baton");
          Rig.sleepMillis(20);
          long released = holder.release();
          long gap = turns.element().grantedAt(asked) - released;
          Preconditions.checkState(gap > 0, "Two held at once");
          return gap;
        };
    // No load leaves a waiter idle, so the compiler meets these paths here for the first time.
    for (int warmUp = 0; warmUp < rig.scaled(200, 0); warmUp++) {
      trial.call();
    }
    Samples gaps = Samples.timed(rig.scaled(200, 20), trial);
    turns.element().release();
    rig.report("hand-over", subject, gaps);
  }
}
