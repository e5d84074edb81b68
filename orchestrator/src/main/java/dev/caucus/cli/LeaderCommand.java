package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.LeaderWatch;
import dev.caucus.cluster.Leadership;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "The leader of the latest election: quorum-bully, unless `elect` has held another. Exits with 1 when there is none.")
final class LeaderCommand extends BaseCommand {
  @Option(names = "--watch", description = "Print a line at each change, until stopped.")
  private boolean watch;

  @Mixin private ClusterOptions where;

  @Override
  public Integer call() throws InterruptedException {
    try (Cluster cluster = where.connect(environment())) {
      if (watch) {
        new LeaderWatch(cluster).watch(this::printChange);
        return OK;
      }
      Leadership leadership = cluster.survey().latest();
      out().line(StatusReport.sentence(leadership));
      out().json(StatusReport.json(leadership));
      return leadership.leader() == null ? FAILED : OK;
    }
  }

  private boolean printChange(Leadership leadership) {
    Instant now = Instant.now();
    Map<String, @Nullable Object> json = StatusReport.json(leadership);
    json.put("time", now);
    out().json(json);
    out().line(EventLines.clock(now) + "  " + StatusReport.sentence(leadership));
    return !out().isClosed();
  }
}
