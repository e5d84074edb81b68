package dev.caucus.live;

import com.google.protobuf.ByteString;
import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Members;
import dev.caucus.cluster.Survey;
import dev.caucus.console.Failure;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Fault;
import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.machine.Topology;
import dev.caucus.topology.TopologyBuilder;
import dev.caucus.usercode.AlgorithmSource;
import dev.caucus.v1.Member;
import dev.caucus.v1.RunSpec;
import dev.caucus.wire.Graphs;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Who takes part in a live run, and what each of them is told.
 *
 * @param survey the cluster as it was just before the run
 */
public record Lineup(Cluster cluster, Survey survey, Setup setup, RunSpec spec) {
  private static final List<String> HELPERS = List.of("server", "oracle");
  private static final int RANDOM_ID_BITS = 16;

  /**
   * What the user asks for.
   *
   * @param topology over some or all of the cluster's nodes
   * @param election whether the run's leader becomes the one that {@code status} shows
   */
  public record Wish(
      AlgorithmSource source,
      Topology topology,
      List<String> initiators,
      Map<String, String> settings,
      boolean election) {}

  /** Leaves out the nodes that are down, unless the algorithm tolerates crashes. */
  public static Lineup of(Cluster cluster, Wish wish) {
    Algorithm algorithm = wish.source().algorithm();
    if (algorithm.timing() == Algorithm.Timing.CLOCKS) {
      throw new InputException(
          "%s never ends, so it is no run; try it with `caucus simulate` or `caucus check`."
              .formatted(algorithm.name()));
    }
    wish.topology().nodes().forEach(node -> cluster.member(node.name()));
    Setup whole = Setup.of(algorithm, wish.topology(), wish.initiators(), wish.settings());
    requireHelpers(cluster, whole);
    Survey survey = cluster.survey();
    Topology topology = liveTopology(cluster, survey, wish, whole);
    Setup setup = Setup.of(algorithm, topology, wish.initiators(), wish.settings());
    RunSpec.Builder spec =
        RunSpec.newBuilder()
            .setId(newRunId(survey))
            .setAlgorithm(algorithm.name())
            .setElection(wish.election())
            .addAllNodes(Graphs.members(topology))
            .setGraph(
                Graphs.graph(algorithm.shape() == Shape.GRAPH ? topology : topology.withoutLinks()))
            .addAllInitiators(wish.initiators())
            .putAllSettings(wish.settings());
    wish.source()
        .classes()
        .forEach((name, bytes) -> spec.putClasses(name, ByteString.copyFrom(bytes)));
    return new Lineup(cluster, survey, setup, spec.build());
  }

  /** Above every id that a node knows, and by the clock above those of nodes that are away. */
  static long newRunId(Survey survey) {
    long id = System.currentTimeMillis() << RANDOM_ID_BITS;
    for (Member member : survey.up()) {
      id = Math.max(id, survey.description(member).orElseThrow().getLatestRun());
    }
    return id + 1 + ThreadLocalRandom.current().nextInt(1 << RANDOM_ID_BITS);
  }

  boolean toleratesCrashes() {
    return setup.algorithm().tolerates().contains(Fault.CRASH);
  }

  Member member(NodeId process) {
    return cluster.member(process.name());
  }

  private static void requireHelpers(Cluster cluster, Setup setup) {
    List<String> helpers = setup.algorithm().helpers(setup);
    if (!HELPERS.containsAll(helpers)) {
      throw new InputException(
          "%s needs the helpers %s, and a cluster has only %s; simulate it, or rename them."
              .formatted(setup.algorithm().name(), helpers, HELPERS));
    }
    if (!helpers.isEmpty()) {
      cluster.ensureHelpers();
    }
  }

  private static Topology liveTopology(Cluster cluster, Survey survey, Wish wish, Setup whole) {
    List<Member> away =
        whole.processes().stream()
            .map(process -> cluster.member(process.name()))
            .filter(member -> !survey.isUp(member))
            .toList();
    for (Member member : away) {
      boolean tolerated = whole.algorithm().tolerates().contains(Fault.CRASH);
      if (!Members.isNode(member) || (!tolerated && wish.initiators().contains(member.getName()))) {
        throw new Failure(
            "The run needs %s, which %s; bring it back with `caucus restart %s`."
                .formatted(
                    Members.title(member), survey.answer(member).problem(), member.getName()));
      }
    }
    if (away.size() == whole.nodes().size()) {
      throw new Failure("No node of the run answers; see `caucus status`.");
    }
    if (away.isEmpty() || whole.algorithm().tolerates().contains(Fault.CRASH)) {
      return wish.topology();
    }
    try {
      return without(Members.names(away), wish.topology(), whole.algorithm().shape());
    } catch (InputException e) {
      throw new Failure(
          "Without %s the network falls apart; bring them back with `caucus restart`, or give another --topology."
              .formatted(Members.titles(away)),
          e);
    }
  }

  private static Topology without(List<String> away, Topology given, Shape shape) {
    List<NodeId> live = given.nodes().stream().filter(node -> !away.contains(node.name())).toList();
    TopologyBuilder builder = new TopologyBuilder();
    live.forEach(node -> builder.node(node.name()));
    for (NodeId node : live) {
      if (shape != Shape.GRAPH) {
        // Any links will do, since the algorithm lays its own shape over the nodes.
        builder.link(live.getFirst().name(), node.name(), 1);
        continue;
      }
      for (NodeId neighbour : given.neighbours(node)) {
        if (!away.contains(neighbour.name())) {
          builder.link(node.name(), neighbour.name(), given.cost(node, neighbour));
        }
      }
    }
    return builder.build();
  }
}
