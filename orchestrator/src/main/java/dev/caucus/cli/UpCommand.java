package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Home;
import dev.caucus.cluster.Lab;
import dev.caucus.cluster.Survey;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import dev.caucus.topology.Generators;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Each node is a JVM that outlives this command. Returns when there is a leader and every node is ready. State, logs and credentials go under $$CAUCUS_HOME (~/.caucus)."
    })
final class UpCommand extends BaseCommand {
  private static final int DEFAULT_NODES = 5;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "Nodes 1 to N, all linked (default: 5).")
  private @Nullable Integer nodes;

  @Option(
      names = "--topology",
      paramLabel = "T",
      description = Generators.EXAMPLES + ", or a GraphML, GML, DOT or CSV file.")
  private @Nullable String topology;

  @Mixin private FoundingOptions founding;

  @Option(
      names = "--lease",
      paramLabel = "D",
      description = "How long a silent leader or holder keeps its place (default: 1s).")
  private Duration lease = Duration.ofSeconds(1);

  @Option(
      names = "--docker",
      description = "Run each node in a container. $$BASE_IMAGE names the image's base.")
  private boolean docker;

  @Override
  public Integer call() {
    Home home = Home.of(environment());
    Lab lab = docker ? Lab.inDocker(home, out()::progress) : new Lab(home, out()::progress);
    Survey ready = lab.up(topology(), lease, founding.termAbove());
    new StatusReport(ready, docker ? pids(home) : Map.of()).print(out());
    if (!environment().getOrDefault("CAUCUS_ENDPOINTS", "").isBlank()) {
      out()
          .progress(
              "CAUCUS_ENDPOINTS is set; unset it, or other commands will not use this cluster.");
    }
    return OK;
  }

  /** A container's process knows itself only as pid 1. */
  private static Map<String, Long> pids(Home home) {
    try (Cluster cluster = Cluster.at(home)) {
      return cluster.pids();
    }
  }

  private Topology topology() {
    if (topology == null) {
      int count = nodes == null ? DEFAULT_NODES : nodes;
      Lab.requireUsableSize(count);
      return Generators.generate("complete:" + count, 0);
    }
    if (nodes != null) {
      throw new InputException(
          "A topology has its own nodes; give --nodes or --topology, not both.");
    }
    return founding.read(topology);
  }
}
