package dev.caucus.bench;

import com.google.common.base.Throwables;
import dev.caucus.bench.cases.Commands;
import dev.caucus.bench.cases.Failover;
import dev.caucus.bench.cases.FalseLosses;
import dev.caucus.bench.cases.Footprint;
import dev.caucus.bench.cases.LiveRuns;
import dev.caucus.bench.cases.Locks;
import dev.caucus.bench.cases.Models;
import dev.caucus.bench.cases.Scale;
import dev.caucus.bench.rig.Rig;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs the named cases, or all of them, from the root of a built checkout. */
public final class Main {
  private interface Case {
    void run(Rig rig) throws Exception;
  }

  private Main() {}

  private static Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("locks", Locks::caucus);
    cases.put("peer-locks", Locks::peers);
    cases.put("voters", Locks::otherClusters);
    cases.put("scale", Scale::run);
    cases.put("leader", Failover::leaders);
    cases.put("holder", Failover::holders);
    cases.put("defaults", Failover::atDefaults);
    cases.put("job", Commands::standby);
    cases.put("false-losses", FalseLosses::run);
    cases.put("start", Footprint::start);
    cases.put("idle", Footprint::idle);
    cases.put("commands", Commands::wholeProcess);
    cases.put("ring", LiveRuns::ring);
    cases.put("lab", LiveRuns::lab);
    cases.put("simulator", Models::simulator);
    cases.put("checker", Models::checker);
    return cases;
  }

  public static void main(String[] arguments) {
    Map<String, Case> cases = cases();
    List<String> names = new ArrayList<>(List.of(arguments));
    boolean quick = names.remove("--quick");
    if (!cases.keySet().containsAll(names)) {
      System.err.println("Usage: bench/run [--quick] [CASE...]");
      System.err.println("Cases: " + String.join(" ", cases.keySet()));
      System.exit(2);
    }
    if (names.isEmpty()) {
      names.addAll(cases.keySet());
      if (quick) {
        // These mean nothing without their full size, wait or warm-up.
        names.removeAll(List.of("defaults", "false-losses", "voters", "ring", "scale"));
      }
    }
    boolean failed = false;
    for (String name : names) {
      try (Rig rig = new Rig(name, quick)) {
        Objects.requireNonNull(cases.get(name)).run(rig);
      } catch (Exception e) {
        failed = true;
        System.err.println("The case " + name + " failed: " + Throwables.getStackTraceAsString(e));
      }
    }
    System.exit(failed ? 1 : 0);
  }
}
