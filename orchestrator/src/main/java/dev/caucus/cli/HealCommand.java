package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.console.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Undoes `partition`.")
final class HealCommand extends BaseCommand {
  @Mixin private ClusterOptions where;

  @Override
  public Integer call() {
    try (Cluster cluster = where.connect(environment())) {
      cluster.heal();
      out().line("Restored every link.");
      out().json(Json.object("ok", true));
      return OK;
    }
  }
}
