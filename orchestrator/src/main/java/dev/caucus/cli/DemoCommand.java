package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.EventFeed;
import dev.caucus.cluster.Home;
import dev.caucus.cluster.Lab;
import dev.caucus.cluster.Leadership;
import dev.caucus.cluster.Members;
import dev.caucus.cluster.Survey;
import dev.caucus.cluster.Undo;
import dev.caucus.console.Json;
import dev.caucus.machine.Durations;
import dev.caucus.topology.Generators;
import dev.caucus.v1.Event;
import dev.caucus.v1.Member;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    description =
        "Uses a temporary home, so it disturbs no cluster of yours and leaves nothing behind.")
final class DemoCommand extends BaseCommand {
  private static final Duration LEASE = Duration.ofSeconds(1);

  @Override
  public Integer call() throws IOException {
    Home home = new Home(Files.createTempDirectory("caucus-demo"));
    Lab lab = new Lab(home, out()::progress);
    try (Undo unused = new Undo(() -> cleanUp(lab, home))) {
      Survey first = lab.up(Generators.generate("complete:5", 0), LEASE);
      new StatusReport(first).printText(out());
      try (Cluster cluster = Cluster.at(home)) {
        showFailover(cluster);
      }
    }
    out().line("");
    out().line("All nodes are stopped. For a cluster that stays, run `caucus up`.");
    return OK;
  }

  private void showFailover(Cluster cluster) {
    Member doomed = cluster.target("leader");
    out().line("");
    out()
        .line(
            "Killing "
                + Members.title(doomed)
                + " with SIGKILL. The others wait out its lease of "
                + Durations.format(LEASE)
                + ".");
    Instant killed = Instant.now();
    cluster.crash(List.of(doomed));
    Survey after = cluster.awaitReady(cluster.electionTime());
    List<Event> events =
        new EventFeed(cluster)
            .history(missing -> {}).stream()
                .filter(event -> EventLines.time(event).isAfter(killed))
                .toList();
    Leadership successor = after.service();
    Event takeover =
        events.stream()
            .filter(event -> event.getLeader().equals(successor.leader()))
            .findFirst()
            .orElseThrow();
    long failoverMillis = Duration.between(killed, EventLines.time(takeover)).toMillis();

    out().line("");
    events.forEach(event -> out().line(EventLines.line(event)));
    out().line("");
    new StatusReport(after).printText(out());
    out().line("The takeover came " + failoverMillis + " ms after the kill.");
    Map<String, @Nullable Object> json = StatusReport.json(successor);
    json.putAll(Json.object("ok", true, "killed", doomed.getName(), "failoverMs", failoverMillis));
    out().json(json);
  }

  private static void cleanUp(Lab lab, Home home) {
    lab.down(true);
    Home.deleteTree(home.root());
  }
}
