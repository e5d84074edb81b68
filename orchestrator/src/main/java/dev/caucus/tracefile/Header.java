package dev.caucus.tracefile;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.machine.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was fixed before the run. It names no class, so a trace opens without its algorithm.
 *
 * @param origin what made the run, for people: "live", or "simulated with seed 7"
 * @param links only of a {@link Shape#GRAPH}; the other shapes imply theirs
 */
public record Header(
    String algorithm,
    String origin,
    Shape shape,
    List<String> nodes,
    List<String> helpers,
    List<Link> links,
    List<String> initiators,
    Map<String, String> settings,
    List<String> messageTypes,
    Algorithm.@Nullable Bound bound) {

  public static Header of(Setup setup, String origin) {
    Algorithm algorithm = setup.algorithm();
    return new Header(
        algorithm.name(),
        origin,
        algorithm.shape(),
        names(setup.nodes()),
        names(setup.processes().subList(setup.nodes().size(), setup.processes().size())),
        algorithm.shape() == Shape.GRAPH ? links(setup.topology()) : List.of(),
        names(setup.initiators()),
        setup.settings(),
        MessageTypes.under(algorithm.messageType()).stream().map(MessageTypes::name).toList(),
        algorithm.bound(setup).filter(bound -> Double.isFinite(bound.messages())).orElse(null));
  }

  /** The nodes, then the helpers. */
  public List<String> processes() {
    return Stream.concat(nodes.stream(), helpers.stream()).toList();
  }

  private static List<String> names(List<NodeId> nodes) {
    return nodes.stream().map(NodeId::name).toList();
  }

  private static List<Link> links(Topology topology) {
    List<Link> links = new ArrayList<>(topology.linkCount());
    for (NodeId from : topology.nodes()) {
      for (NodeId to : topology.neighbours(from)) {
        if (from.index() < to.index()) {
          links.add(
              new Link(from.name(), to.name(), topology.cost(from, to), topology.cost(to, from)));
        }
      }
    }
    return links;
  }

  /** A two-way link, with its cost in each direction. */
  public record Link(String from, String to, double cost, double costBack) {}
}
