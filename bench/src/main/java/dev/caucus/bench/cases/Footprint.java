package dev.caucus.bench.cases;

import com.google.common.collect.Maps;
import dev.caucus.bench.rig.Rig;
import dev.caucus.bench.rig.Samples;
import dev.caucus.bench.rig.Usage;
import dev.caucus.bench.systems.Caucus;
import dev.caucus.bench.systems.Contestant;
import dev.caucus.bench.systems.Ensemble;
import dev.caucus.bench.systems.Etcd;
import dev.caucus.bench.systems.JGroups;
import dev.caucus.bench.systems.Lab;
import dev.caucus.bench.systems.ZooKeeper;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What three members cost to start, and to leave running. */
public final class Footprint {
  private static final List<Contestant> SYSTEMS =
      List.of(new Caucus(1_000), ZooKeeper.DEFAULTS, Etcd.DEFAULTS, JGroups.DEFAULTS);

  private Footprint() {}

  /** From empty folders. Caucus's time includes the JVM of {@code init}. */
  public static void start(Rig rig) throws Exception {
    Map<Contestant, Samples> times = Maps.toMap(SYSTEMS, system -> new Samples("ms"));
    // In turns, because a shared machine's speed drifts by more than some of these differ.
    for (int trial = 0; trial < rig.scaled(9, 1); trial++) {
      for (var system : times.entrySet()) {
        try (Ensemble ensemble = Ensemble.start(rig, system.getKey(), 3)) {
          long begun = ensemble.startedNanos();
          system.getValue().add((ensemble.awaitClaim(begun).nanos() - begun) / 1e6);
        }
      }
    }
    times.forEach((system, time) -> rig.report("start to first leader", system.toString(), time));
  }

  public static void idle(Rig rig) throws IOException {
    Map<String, List<ProcessHandle>> clusters = new LinkedHashMap<>();
    for (Contestant system : SYSTEMS) {
      clusters.put(system.toString(), Ensemble.start(rig, system, 3).processes());
    }
    Caucus onHosts = new Caucus(Caucus.DEFAULT_LEASE_MILLIS);
    clusters.put(onHosts.toString(), Ensemble.start(rig, onHosts, 3).processes());
    Lab lab = new Lab(rig);
    lab.up(3);
    clusters.put("Caucus from up", lab.processes());

    int millis = rig.scaled(30_000, 2_000);
    Rig.sleepMillis(millis);
    Map<String, Long> before = Map.copyOf(Maps.transformValues(clusters, Usage::cpuNanos));
    Rig.sleepMillis(millis);
    for (var cluster : clusters.entrySet()) {
      List<ProcessHandle> members = cluster.getValue();
      long nanos = Usage.cpuNanos(members) - Objects.requireNonNull(before.get(cluster.getKey()));
      double percent = nanos / 1e4 / millis / members.size();
      rig.report("idle CPU per member", cluster.getKey(), Samples.round(percent) + "% of a core");
      rig.report("resident when idle", cluster.getKey(), Usage.resident(members));
    }
  }
}
