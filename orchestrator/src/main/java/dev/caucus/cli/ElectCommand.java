package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Leadership;
import dev.caucus.cluster.Survey;
import dev.caucus.console.Json;
import dev.caucus.live.OwnElection;
import dev.caucus.machine.Election;
import dev.caucus.machine.InputException;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;

@Command(
    description = {
      "Runs an election on the cluster, and reports the leader and the messages as the nodes saw"
          + " them. Its leader is the one that `status` and `leader` then show.",
      "bully and star go on to replace a leader that fails. `elect quorum-bully` goes back to the"
          + " cluster's own election, which serves the locks all along."
    })
final class ElectCommand extends LiveCommand {
  @Override
  public Integer call() {
    String name = options.algorithm().name();
    if (name.equals(Leadership.SERVICE) && options.source().classes().isEmpty()) {
      return resumeOwnElection();
    }
    if (!(options.algorithm() instanceof Election)) {
      throw new InputException(
          "%s is no election; use `caucus run` or `caucus simulate` for it.".formatted(name));
    }
    return conduct(true);
  }

  private int resumeOwnElection() {
    if (options.wantsSteps()
        || options.topologyText().isPresent()
        || !options.initiators().isEmpty()
        || !options.settings().isEmpty()) {
      throw new InputException(
          "quorum-bully always runs, so it takes no options here; use `caucus simulate` to study it.");
    }
    long begun = System.nanoTime();
    try (Cluster cluster = where.connect(environment())) {
      Survey survey = OwnElection.resume(cluster);
      Leadership own = survey.service();
      long agreeing =
          cluster.nodes().stream()
              .filter(node -> Objects.equals(survey.serviceLeaderOf(node), own.leader()))
              .count();
      out()
          .line(
              "quorum-bully is the election again: %s leads in term %s, named by %s."
                  .formatted(own.leader(), own.term(), RunPrinter.counted(agreeing, "node")));
      out()
          .json(
              Json.object(
                  "algorithm", own.algorithm(),
                  "nodes", cluster.nodes().size(),
                  "ok", true,
                  "leader", own.leader(),
                  "term", own.term(),
                  "agreeing", agreeing,
                  "messages", Map.of(),
                  "total", 0,
                  "causalDepth", 0,
                  "elapsedMs", (System.nanoTime() - begun) / 1_000_000,
                  "result", Map.of()));
      return OK;
    }
  }
}
