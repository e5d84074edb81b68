package dev.caucus.scenario;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Home;
import dev.caucus.cluster.Lab;
import dev.caucus.cluster.Undo;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Fault;
import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Topology;
import dev.caucus.scenario.Action.Verb;
import dev.caucus.topology.TopologyBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Gives a scenario real processes of its own. A scenario kills nodes, so it never borrows a cluster
 * that may be serving locks.
 */
public final class LiveTheatre {
  // No lock is taken here, and a long lease keeps the idle traffic low.
  private static final Duration LEASE = Duration.ofSeconds(5);

  private LiveTheatre() {}

  /** Starts a node for every name in the runs, does the work, and leaves nothing behind. */
  public static <T> T with(
      List<Scenario.Run> runs, Consumer<String> progress, Function<Stage.Factory, T> work)
      throws IOException {
    runs.forEach(LiveTheatre::requirePlayable);
    Topology cast = cast(runs);
    Lab.requireUsableSize(cast.size());
    Home home = new Home(Files.createTempDirectory("caucus-play-"));
    Lab lab = new Lab(home, progress);
    try (var unused = new Undo(() -> clearAway(lab, home))) {
      lab.up(cast, LEASE);
      try (Cluster cluster = Cluster.at(home)) {
        return work.apply((run, reader) -> new LiveStage(cluster, run, reader));
      }
    }
  }

  private static void clearAway(Lab lab, Home home) {
    lab.down(true);
    Home.deleteTree(home.root());
  }

  private static Topology cast(List<Scenario.Run> runs) {
    List<String> names =
        runs.stream()
            .flatMap(run -> run.setup().nodes().stream().map(NodeId::name))
            .distinct()
            .toList();
    TopologyBuilder builder = new TopologyBuilder().node(names.getFirst());
    names.stream().skip(1).forEach(name -> builder.link(names.getFirst(), name, 1));
    return builder.build();
  }

  private static void requirePlayable(Scenario.Run run) {
    Algorithm algorithm = run.setup().algorithm();
    boolean begun = false;
    for (Scenario.Line line : run.lines()) {
      boolean playable =
          switch (line.statement()) {
            case Statement.Begin begin -> algorithm.timing() != Algorithm.Timing.CLOCKS;
            case Statement.WaitUntil wait -> false;
            case Statement.Act act ->
                isPlayable(act.action(), begun || act.trigger() != null, algorithm);
            default -> true;
          };
      if (!playable) {
        throw new InputException(
            "%s: only the simulator can play `%s`; leave out --live."
                .formatted(line.place(), line.text()));
      }
      begun |= startsRun(line.statement());
    }
  }

  private static boolean isPlayable(Action action, boolean begun, Algorithm algorithm) {
    return switch (action) {
      case Action.OnProcesses on -> isPlayable(on.verb(), begun, algorithm);
      case Action.OnLeader on -> isPlayable(on.verb(), true, algorithm);
      case Action.Tell tell -> true;
      case Action.Partition partition -> true;
      case Action.Heal heal -> true;
      default -> false;
    };
  }

  private static boolean isPlayable(Verb verb, boolean begun, Algorithm algorithm) {
    return switch (verb) {
      case CRASH, PAUSE, RESUME, RELEASE -> true;
      case RESTART -> algorithm.tolerates().contains(Fault.CRASH);
      case HOLD -> !begun;
      case WIPE, MISLEAD -> false;
    };
  }

  private static boolean startsRun(Statement statement) {
    return statement.letsTimePass()
        || (statement instanceof Statement.Act act && !LiveStage.canPrecedeStart(act.action()));
  }
}
