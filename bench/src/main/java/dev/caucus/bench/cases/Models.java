package dev.caucus.bench.cases;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Joiner;
import com.google.common.base.Preconditions;
import dev.caucus.bench.programs.JBotSimRing;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import dev.caucus.bench.rig.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The simulator and the checker. Each run has a fresh JVM, as a user's has. */
public final class Models {
  private Models() {}

  public static void simulator(Rig rig) throws IOException {
    // JBotSim visits every node in every round, so a ring that keeps them all busy suits it best.
    besideJBotSim(rig, "falling ids", ids(rig.scaled(5_000, 1_000)).reversed());
    List<Integer> shuffled = ids(rig.scaled(10_000, 1_000));
    Collections.shuffle(shuffled, new Random(1));
    besideJBotSim(rig, "shuffled ids", shuffled);

    int nodes = rig.scaled(1_000_000, 100_000);
    Samples rate = new Samples("million messages/s");
    for (int trial = 0; trial < rig.scaled(3, 1); trial++) {
      JsonNode run =
          rig.caucus("simulate", "franklin", "--topology", "shuffled-ring:" + nodes)
              .env("CAUCUS_JAVA_OPTS", "-Xmx2g")
              .json();
      rate.add(run.get("total").asDouble() / run.get("elapsedMs").asDouble() / 1e3);
    }
    rig.report("franklin on " + nodes + " nodes in 2 GB", "Caucus", rate);
  }

  private static List<Integer> ids(int nodes) {
    return IntStream.rangeClosed(1, nodes).boxed().collect(Collectors.toCollection(ArrayList::new));
  }

  private static void besideJBotSim(Rig rig, String order, List<Integer> ids) throws IOException {
    String ring = Joiner.on(',').join(ids);
    Samples ours = new Samples("ms");
    Samples theirs = new Samples("ms");
    long messages = 0;
    for (int trial = 0; trial < rig.scaled(3, 1); trial++) {
      JsonNode run =
          rig.caucus(
                  "simulate", "chang-roberts", "--schedule", "fifo", "--topology", "ring:" + ring)
              .json();
      ours.add(run.get("elapsedMs").asDouble());
      Child.Line peer =
          rig.java(JBotSimRing.class, "-XX:+UseParallelGC").with(ring).start().await("^elected");
      theirs.add(peer.number(2) / 1e6);
      messages = peer.number(1);
      Preconditions.checkState(messages == run.get("total").asLong(), "The elections differ");
    }
    String what = "chang-roberts, %d %s, %d messages".formatted(ids.size(), order, messages);
    rig.report(what, "Caucus", ours);
    rig.report(what, "JBotSim", theirs);
  }

  public static void checker(Rig rig) throws IOException {
    Samples rate = new Samples("states/s");
    for (int trial = 0; trial < rig.scaled(3, 1); trial++) {
      JsonNode search =
          rig.caucus("check", "extinction", "--topology", "random:6", "--seed", 5)
              .with("--max-states", rig.scaled(3_000_000, 300_000))
              .json();
      rate.add(search.get("states").asDouble() / search.get("elapsedMs").asDouble() * 1e3);
    }
    rig.report("check extinction", "Caucus", rate);
  }
}
