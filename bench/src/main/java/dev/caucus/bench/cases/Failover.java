package dev.caucus.bench.cases;

import static dev.caucus.bench.rig.Signal.SIGKILL;
import static dev.caucus.bench.rig.Signal.SIGSTOP;

import com.google.common.base.Preconditions;
import dev.caucus.bench.clients.Contender;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import dev.caucus.bench.rig.Samples;
import dev.caucus.bench.rig.Signal;
import dev.caucus.bench.systems.Caucus;
import dev.caucus.bench.systems.Contestant;
import dev.caucus.bench.systems.Ensemble;
import dev.caucus.bench.systems.Etcd;
import dev.caucus.bench.systems.JGroups;
import dev.caucus.bench.systems.ZooKeeper;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** From a signal to a leader or a holder until another has taken its place. */
public final class Failover {
  private static final int MEMBERS = 3;

  private Failover() {}

  public static void leaders(Rig rig) throws Exception {
    for (Contestant system : List.of(new Caucus(1_000), Etcd.DEFAULTS)) {
      leader(rig, system, rig.scaled(9, 1), SIGKILL, SIGSTOP);
    }
    for (Contestant system : List.of(new Caucus.Bully(), JGroups.withTimeout(1_000))) {
      leader(rig, system, rig.scaled(5, 1), SIGKILL, SIGSTOP);
    }
    for (Contestant system : List.of(ZooKeeper.DEFAULTS, JGroups.DEFAULTS)) {
      leader(rig, system, rig.scaled(5, 1), SIGKILL);
    }
  }

  public static void holders(Rig rig) throws Exception {
    // The shortest lease that etcd's servers grant at their defaults.
    int millis = 2_000;
    for (Contestant.WithLocks system :
        List.of(new Caucus(millis), ZooKeeper.withSession(millis), new Etcd(millis))) {
      holder(rig, system, rig.scaled(5, 1));
    }
    holdersNode(rig, rig.scaled(6, 1));
  }

  /** All at once, since these take up to a minute each, and spend it waiting. */
  public static void atDefaults(Rig rig) throws Exception {
    Caucus caucus = new Caucus(Caucus.DEFAULT_LEASE_MILLIS);
    int trials = rig.scaled(3, 1);
    List<Callable<Boolean>> measurements = new ArrayList<>();
    for (Contestant system : List.of(caucus, ZooKeeper.DEFAULTS, JGroups.DEFAULTS)) {
      measurements.add(
          () -> {
            leader(rig, system, trials, SIGSTOP);
            return true;
          });
    }
    for (Contestant.WithLocks system : List.of(caucus, ZooKeeper.DEFAULTS, Etcd.DEFAULTS)) {
      measurements.add(
          () -> {
            holder(rig, system, trials);
            return true;
          });
    }
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Boolean> measurement : threads.invokeAll(measurements)) {
        measurement.get();
      }
    }
  }

  private static void leader(Rig rig, Contestant system, int trials, Signal... signals)
      throws Exception {
    try (Ensemble ensemble = Ensemble.start(rig, system, MEMBERS)) {
      for (Signal signal : signals) {
        Callable<Long> trial =
            () -> {
              Child leader = ensemble.settledLeader();
              long struck = signal.send(rig, leader.handle());
              long replaced = ensemble.awaitClaim(struck).nanos();
              ensemble.restart(leader);
              return replaced - struck;
            };
        rig.report("next leader after " + signal, system.toString(), Samples.timed(trials, trial));
      }
    }
  }

  private static void holder(Rig rig, Contestant.WithLocks system, int trials) throws Exception {
    try (Ensemble ensemble = Ensemble.start(rig, system, MEMBERS);
        Contender waiter = system.contender(rig, ensemble.port(1))) {
      Callable<Long> trial =
          () -> {
            try (Contender holder = system.contender(rig, ensemble.port(0))) {
              return takeOver(rig, ensemble, holder, waiter, SIGKILL, holder.process());
            }
          };
      String subject = system + " (granted " + waiter.timeoutMillis() + " ms)";
      rig.report("next holder after the holder's SIGKILL", subject, Samples.timed(trials, trial));
    }
  }

  /** Each node fails in turn, the leader too. A peer's session would move to another server. */
  private static void holdersNode(Rig rig, int trials) throws Exception {
    Caucus caucus = new Caucus(1_000);
    Ensemble ensemble = Ensemble.start(rig, caucus, MEMBERS);
    AtomicInteger turn = new AtomicInteger();
    for (Signal signal : Signal.values()) {
      Callable<Long> trial =
          () -> {
            int victim = turn.incrementAndGet() % MEMBERS;
            Child node = ensemble.members().get(victim);
            try (Contender holder = caucus.contender(rig, ensemble.port(victim));
                Contender waiter = caucus.contender(rig, ensemble.port(victim + 1))) {
              long nanos = takeOver(rig, ensemble, holder, waiter, signal, node);
              ensemble.restart(node);
              return nanos;
            }
          };
      rig.report(
          "next holder after its node's " + signal,
          caucus.toString(),
          Samples.timed(trials, trial));
    }
  }

  /**
   * Throws if the waiter is granted the lock before the holder is dead or has been told to stop.
   */
  private static long takeOver(
      Rig rig, Ensemble ensemble, Contender holder, Contender waiter, Signal signal, Child victim) {
    long taken = holder.ask("prize");
    holder.grantedAt(taken);
    waiter.timeoutMillis();
    long asked = waiter.ask("prize");
    ensemble.settledLeader();
    long struck = signal.send(rig, victim.handle());
    long granted = waiter.grantedAt(asked);
    long stopped = victim.equals(holder.process()) ? struck : holder.lostAt(taken).orElse(granted);
    Preconditions.checkState(stopped < granted, "Two held at once");
    waiter.release();
    return granted - struck;
  }
}
