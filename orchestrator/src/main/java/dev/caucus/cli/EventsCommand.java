package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.EventFeed;
import dev.caucus.console.Json;
import dev.caucus.v1.Event;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Each process remembers its latest events since it started. Those of one that has died are in its log.")
final class EventsCommand extends BaseCommand {
  @Option(
      names = {"-f", "--follow"},
      description = "Go on printing new events, until stopped.")
  private boolean follow;

  @Mixin private ClusterOptions where;

  @Override
  public Integer call() throws InterruptedException {
    try (Cluster cluster = where.connect(environment())) {
      EventFeed feed = new EventFeed(cluster);
      List<Event> history = feed.history(out()::progress);
      if (follow) {
        history.forEach(this::print);
        feed.follow(this::print);
      } else {
        history.forEach(event -> out().line(EventLines.line(event)));
        out().json(Json.object("events", history.stream().map(EventLines::json).toList()));
      }
      return OK;
    }
  }

  private boolean print(Event event) {
    out().line(EventLines.line(event));
    out().json(EventLines.json(event));
    return !out().isClosed();
  }
}
