package dev.caucus.wire;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Topology;
import dev.caucus.v1.Graph;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import java.util.ArrayList;
import java.util.List;

/** A topology as the control protocol carries it: a list of members, and a graph over them. */
public final class Graphs {
  private Graphs() {}

  /** The topology's nodes, each still without an address. */
  public static List<Member> members(Topology topology) {
    return topology.nodes().stream()
        .map(node -> Member.newBuilder().setName(node.name()).setId(node.id()).build())
        .toList();
  }

  public static Graph graph(Topology topology) {
    Graph.Builder graph = Graph.newBuilder().addFirstArc(0);
    for (NodeId node : topology.nodes()) {
      for (NodeId neighbour : topology.neighbours(node)) {
        graph.addTargets(neighbour.index()).addCosts(topology.cost(node, neighbour));
      }
      graph.addFirstArc(graph.getTargetsCount());
    }
    if (graph.getCostsList().stream().allMatch(cost -> cost == 1)) {
      graph.clearCosts();
    }
    return graph.build();
  }

  public static Topology topology(Membership membership) {
    return topology(membership.getMembersList(), membership.getGraph());
  }

  /**
   * Leaves out any server and oracle.
   *
   * @throws InputException if the graph is not one over these nodes
   */
  public static Topology topology(List<Member> members, Graph graph) {
    List<NodeId> nodes = new ArrayList<>();
    for (Member member : members) {
      if (member.getRole() == Member.Role.NODE) {
        nodes.add(new NodeId(nodes.size(), member.getId(), member.getName()));
      }
    }
    int[] firstArc = graph.getFirstArcList().stream().mapToInt(arc -> arc).toArray();
    int[] targets = graph.getTargetsList().stream().mapToInt(target -> target).toArray();
    double[] costs = graph.getCostsList().stream().mapToDouble(cost -> cost).toArray();
    if (!fits(nodes, firstArc, targets) || (costs.length != 0 && costs.length != targets.length)) {
      throw new InputException("The graph does not fit its nodes; send one made from a topology.");
    }
    return new Topology(nodes, firstArc, targets, costs.length == 0 ? null : costs);
  }

  private static boolean fits(List<NodeId> nodes, int[] firstArc, int[] targets) {
    int size = nodes.size();
    boolean fits =
        size > 0
            && nodes.stream().filter(node -> !node.isHelper()).distinct().count() == size
            && firstArc.length == size + 1
            && firstArc[0] == 0
            && firstArc[size] == targets.length;
    for (int i = 0; fits && i < size; i++) {
      fits = firstArc[i] <= firstArc[i + 1];
    }
    for (int target : targets) {
      fits &= target >= 0 && target < size;
    }
    return fits;
  }
}
