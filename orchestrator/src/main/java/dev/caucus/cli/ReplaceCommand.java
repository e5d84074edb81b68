package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Replacement;
import dev.caucus.transport.Address;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "The lost process must be gone for good. The new one votes once it has learnt from the others which terms are in use, so fences keep rising.")
final class ReplaceCommand extends BaseCommand {
  @Parameters(
      index = "0",
      paramLabel = "NODE",
      description = "The lost node's name, server or oracle.")
  private String name;

  @Parameters(
      index = "1",
      paramLabel = "HOST:PORT",
      description = "A process with an empty data directory, at the old address or a new one.")
  private String address;

  @Option(
      names = "--timeout",
      paramLabel = "D",
      description = "How long to wait for it to listen, and then to join (default: 30s).")
  private Duration timeout = Duration.ofSeconds(30);

  @Mixin private ClusterOptions where;

  @Override
  public Integer call() {
    Address heir = Address.parse(address);
    try (Cluster cluster = where.connect(environment())) {
      new StatusReport(Replacement.replace(cluster, name, heir, timeout, out()::progress))
          .print(out());
      return OK;
    }
  }
}
