package dev.caucus.bench.cases;

import com.google.common.collect.Lists;
import dev.caucus.bench.clients.Contender;
import dev.caucus.bench.rig.Rig;
import dev.caucus.bench.systems.Caucus;
import dev.caucus.bench.systems.Contestant;
import dev.caucus.bench.systems.Ensemble;
import dev.caucus.bench.systems.Etcd;
import dev.caucus.bench.systems.JGroups;
import dev.caucus.bench.systems.ZooKeeper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How often a healthy holder or leader is deposed while every core is busy. All run at once. */
public final class FalseLosses {
  private FalseLosses() {}

  public static void run(Rig rig) throws IOException {
    List<Contestant> systems = Lists.newArrayList(new Etcd(2_000), JGroups.withTimeout(1_000));
    for (int millis : List.of(1_000, 500, 250, 100, 50).subList(0, rig.scaled(5, 1))) {
      systems.addAll(List.of(new Caucus(millis), ZooKeeper.withSession(millis)));
    }
    List<Ensemble> ensembles = new ArrayList<>();
    List<Holder> holders = new ArrayList<>();
    for (Contestant system : systems) {
      Ensemble ensemble = Ensemble.start(rig, system, 3);
      ensembles.add(ensemble);
      if (system instanceof Contestant.WithLocks locks) {
        Contender contender = locks.contender(rig, ensemble.port(0));
        holders.add(
            new Holder(system + " (granted " + contender.timeoutMillis() + " ms)", contender));
      }
    }
    // Starting some forty JVMs is a load of another kind.
    Rig.sleepMillis(rig.scaled(10_000, 1_000));
    int seconds = rig.scaled(600, 5);
    for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
      rig.program("timeout", seconds + 5, "sh", "-c", "while :; do :; done").start();
    }
    long begun = System.nanoTime();
    holders.forEach(Holder::take);
    while (System.nanoTime() - begun < TimeUnit.SECONDS.toNanos(seconds)) {
      Rig.sleepMillis(250);
      holders.forEach(Holder::takeAgainIfLost);
    }
    for (Holder holder : holders) {
      rig.report("locks lost in " + seconds + " s", holder.subject, holder.losses);
    }
    for (Ensemble ensemble : ensembles) {
      rig.report(
          "new leaders in " + seconds + " s",
          ensemble.system().toString(),
          ensemble.claims(begun).size());
    }
  }

  private static final class Holder {
    private final String subject;
    private final Contender contender;
    private long askedNanos;
    private int losses;

    Holder(String subject, Contender contender) {
      this.subject = subject;
      this.contender = contender;
    }

    void take() {
      askedNanos = contender.ask("duty-" + losses);
    }

    void takeAgainIfLost() {
      // Curator throws, which ends its process, if the session expires during an acquire.
      boolean ended = !contender.process().handle().isAlive();
      if (ended) {
        contender.process().start();
      }
      if (ended || contender.lostAt(askedNanos).isPresent()) {
        losses++;
        take();
      }
    }
  }
}
