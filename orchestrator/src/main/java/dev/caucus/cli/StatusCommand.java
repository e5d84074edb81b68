package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Survey;
import dev.caucus.console.Failure;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Exits with 1 when no majority of the voters is up and linked.")
final class StatusCommand extends BaseCommand {
  @Option(
      names = "--wait-ready",
      description =
          "First wait until there is a leader, and every node that can reach it is ready.")
  private boolean waitReady;

  @Option(
      names = "--timeout",
      paramLabel = "D",
      description = "How long to wait for that (default: 60s).")
  private Duration timeout = Duration.ofSeconds(60);

  @Mixin private ClusterOptions where;

  @Override
  public Integer call() {
    long begun = System.nanoTime();
    try (Cluster cluster =
        waitReady
            ? Cluster.await(() -> where.connect(environment()), timeout)
            : where.connect(environment())) {
      Survey survey =
          waitReady
              ? cluster.surveyWhenReady(timeout.minusNanos(System.nanoTime() - begun))
              : cluster.survey();
      new StatusReport(survey, hasEveryPid(survey) ? Map.of() : cluster.pids()).print(out());
      if (!survey.hasMajority() || (waitReady && !survey.isReady())) {
        throw new Failure(
            "The cluster is not ready: "
                + survey.obstacle()
                + ". Restart or reconnect the nodes that are out.");
      }
      return OK;
    }
  }

  /** A container's process knows itself only as pid 1. */
  private static boolean hasEveryPid(Survey survey) {
    return survey.membership().getMembersList().stream()
        .allMatch(member -> survey.description(member).filter(it -> it.getPid() != 1).isPresent());
  }
}
