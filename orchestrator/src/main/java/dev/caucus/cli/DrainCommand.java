package dev.caucus.cli;

import dev.caucus.admin.LockAdmin;
import dev.caucus.cluster.Cluster;
import dev.caucus.console.Json;
import dev.caucus.machine.InputException;
import dev.caucus.v1.Member;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "The node hands over leadership, sends its waiters to other nodes, and grants nothing new."
            + " This returns when its holders have finished. The node still votes, and serves again"
            + " after a restart or --undo.")
final class DrainCommand extends BaseCommand {
  @Parameters(paramLabel = "NODE", description = "A node's name, or leader.")
  private String target;

  @Option(
      names = "--timeout",
      paramLabel = "D",
      description = "Exit 1 if it still has holders after this long.")
  private @Nullable Duration timeout;

  @Option(names = "--undo", description = "Put the node back into service.")
  private boolean undo;

  @Mixin private ClusterOptions where;

  @Override
  public Integer call() throws InterruptedException {
    try (Cluster cluster = where.connect(environment())) {
      Member node = cluster.target(target);
      if (node.getRole() != Member.Role.NODE) {
        throw new InputException("The " + node.getName() + " has no locks; name a node.");
      }
      LockAdmin admin = new LockAdmin(cluster);
      if (undo) {
        admin.setDraining(node, false);
      } else {
        admin.drain(node, timeout, out()::progress);
      }
      out().line("Node " + node.getName() + (undo ? " is back in service." : " is drained."));
      out().json(Json.object("ok", true, "node", node.getName(), "drained", !undo));
      return OK;
    }
  }
}
