package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Members;
import dev.caucus.cluster.Undo;
import dev.caucus.console.Shell;
import dev.caucus.live.Lineup;
import dev.caucus.live.LiveRun;
import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Topology;
import dev.caucus.trace.RunSummary;
import dev.caucus.tracefile.Ending;
import java.util.List;
import picocli.CommandLine.Mixin;

/** What {@code elect} and {@code run} share: one run of an algorithm on the cluster. */
abstract class LiveCommand extends BaseCommand {
  @Mixin RunOptions options;
  @Mixin ClusterOptions where;

  /** Returns the exit status. */
  final int conduct(boolean election) {
    var unused = options.trace();
    try (Cluster cluster = where.connect(environment())) {
      Lineup.Wish wish =
          new Lineup.Wish(
              options.source(),
              topology(cluster),
              options.initiators(),
              options.settings(),
              election);
      Lineup lineup = Lineup.of(cluster, wish);
      RunSummary summary;
      try (Recording recording = options.record(lineup.setup(), "live", out())) {
        summary = run(lineup, recording);
        recording.end(Ending.of(summary));
      }
      return RunPrinter.print(summary, out());
    }
  }

  private RunSummary run(Lineup lineup, Recording recording) {
    LiveRun run = new LiveRun(lineup, options.wantsSteps() ? recording : null);
    try (Undo abandon = new Undo(run::close);
        Ticker ticker = new Ticker(out(), run::progress)) {
      run.prepare(List.of());
      return run.run();
    }
  }

  /** One that is given may leave out only nodes that are down, so that all agree on the result. */
  private Topology topology(Cluster cluster) {
    Topology given = options.topology().orElse(null);
    if (given == null) {
      return cluster.topology();
    }
    List<String> names = given.nodes().stream().map(NodeId::name).toList();
    List<String> members = Members.names(cluster.nodes());
    for (String name : names) {
      if (!members.contains(name)) {
        throw otherNames("has a node '" + name + "' that the cluster lacks");
      }
    }
    if (names.size() < members.size()) {
      for (String name : Members.names(cluster.survey().up())) {
        if (members.contains(name) && !names.contains(name)) {
          throw otherNames("lacks the cluster's node '" + name + "'");
        }
      }
    }
    return given;
  }

  private InputException otherNames(String fault) {
    String seed = options.seed() == 1 ? "" : " --seed " + options.seed();
    return new InputException(
        "The topology %s; start a cluster for it with `caucus down && caucus up --topology %s%s`."
            .formatted(fault, Shell.quote(options.requiredTopology()), seed));
  }
}
