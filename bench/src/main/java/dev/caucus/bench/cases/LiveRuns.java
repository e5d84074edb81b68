package dev.caucus.bench.cases;

import dev.caucus.bench.programs.BareGrpc;
import dev.caucus.bench.programs.Laps;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import dev.caucus.bench.rig.Samples;
import dev.caucus.bench.rig.Usage;
import dev.caucus.bench.systems.Caucus;
import dev.caucus.bench.systems.Ensemble;
import dev.caucus.bench.systems.Lab;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Textbook elections on real processes. */
public final class LiveRuns {
  private static final int RING = 5;
  private static final String LAPS =
      "bench/src/main/java/" + Laps.class.getName().replace('.', '/') + ".java";

  private LiveRuns() {}

  /** One message goes round five JVMs: bare ones, and then nodes. */
  public static void ring(Rig rig) throws Exception {
    List<Integer> ports = rig.ports(RING);
    List<Child> links = new ArrayList<>();
    for (int i = 0; i < RING; i++) {
      links.add(
          rig.java(BareGrpc.class, "-XX:+UseSerialGC")
              .with(rig.credentials(), ports.get((i + 1) % RING), ports.get(i))
              .start());
    }
    hops(
        rig,
        "bare TLS streams",
        () -> {
          long sent = links.getFirst().tell(Laps.HOPS);
          return (links.get(Laps.HOPS % RING).await("^arrived", sent).number(1) - sent) / 1e6;
        });
    rig.close();

    int port = Ensemble.start(rig, new Caucus(Caucus.DEFAULT_LEASE_MILLIS), RING).port(0);
    hops(
        rig,
        "Caucus",
        () -> elapsedMillis(Caucus.command(rig, port, "elect", LAPS, "--initiators", 1)));
    elect(rig, "Caucus, warm", RING, () -> Caucus.command(rig, port));
  }

  private static void hops(Rig rig, String subject, Callable<Double> millis) throws Exception {
    for (int warmUp = 0; warmUp < rig.scaled(6, 0); warmUp++) {
      millis.call();
    }
    Samples hop = new Samples("us");
    for (int trial = 0; trial < rig.scaled(5, 1); trial++) {
      hop.add(millis.call() * 1000 / Laps.HOPS);
    }
    rig.report("one hop of a ring", subject, hop);
  }

  /** {@code up} from an empty home, and elections on the fresh cluster. */
  public static void lab(Rig rig) throws Exception {
    for (int nodes : List.of(3, 5, 50).subList(0, rig.scaled(3, 1))) {
      Lab lab = new Lab(rig);
      Callable<Long> trial =
          () -> {
            lab.command("down", "--purge").run();
            return lab.up(nodes);
          };
      String subject = "Caucus from up, " + nodes + " nodes";
      rig.report("up", subject, Samples.timed(rig.scaled(3, 1), trial));
      elect(rig, subject, nodes, lab::command);
      rig.report("status", subject, Samples.timed(rig.scaled(3, 1), lab.command("status")::run));
      rig.report("resident after the elections", subject, Usage.resident(lab.processes()));
      rig.close();
    }
  }

  private static void elect(Rig rig, String subject, int nodes, Supplier<Child> caucus)
      throws IOException {
    Samples elapsed = new Samples("ms");
    for (int trial = 0; trial < rig.scaled(5, 1); trial++) {
      elapsed.add(elapsedMillis(caucus.get().with("elect", "chang-roberts", "--initiators", 1)));
    }
    rig.report("chang-roberts, " + 2 * nodes + " hops", subject, elapsed);
  }

  private static double elapsedMillis(Child election) throws IOException {
    return election.json().get("elapsedMs").asDouble();
  }
}
