package dev.caucus.algorithms;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Topology;
import dev.caucus.topology.TopologyBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Networks and initiators to try: random ones, and all the small ones. */
final class Samples {
  private static final double[] COSTS = {0, 0, 0.1, 0.2, 1, 1, 3, 7.5};

  private Samples() {}

  /** Connected, in random order, with ids that have gaps and often include 0. */
  static Topology graph(Random random, int mostNodes) {
    int size = 1 + random.nextInt(random.nextBoolean() ? mostNodes : Math.min(3, mostNodes));
    List<String> names = new ArrayList<>();
    IntStream.range(0, size + random.nextInt(4)).forEach(id -> names.add(Integer.toString(id)));
    Collections.shuffle(names, random);
    TopologyBuilder builder = new TopologyBuilder();
    builder.node(names.getFirst());
    for (int node = 1; node < size; node++) {
      for (int links = 1 + random.nextInt(2); links > 0; links--) {
        String other = names.get(random.nextInt(node));
        builder.link(names.get(node), other, COSTS[random.nextInt(COSTS.length)]);
        builder.link(other, names.get(node), COSTS[random.nextInt(COSTS.length)]);
      }
    }
    return builder.build();
  }

  /** At least one. */
  static List<String> someNodes(Random random, Topology topology) {
    List<String> names = new ArrayList<>(topology.nodes().stream().map(NodeId::name).toList());
    Collections.shuffle(names, random);
    return names.subList(0, 1 + random.nextInt(names.size()));
  }

  static Setup setup(Algorithm algorithm, long seed, int mostNodes) {
    Random random = new Random(seed);
    Topology topology = graph(random, mostNodes);
    return Setup.of(algorithm, topology, someNodes(random, topology), Map.of());
  }

  /** Every ring of the ids 0 to size - 1, rotations aside. */
  static List<String> rings(int size) {
    List<List<Integer>> orders = List.of(List.of(0));
    for (int id = 1; id < size; id++) {
      List<List<Integer>> longer = new ArrayList<>();
      for (List<Integer> order : orders) {
        for (int place = 1; place <= order.size(); place++) {
          List<Integer> next = new ArrayList<>(order);
          next.add(place, id);
          longer.add(next);
        }
      }
      orders = longer;
    }
    return orders.stream()
        .map(ids -> ids.stream().map(String::valueOf).collect(Collectors.joining(",", "ring:", "")))
        .toList();
  }

  /** Every non-empty set of the network's nodes, as names with spaces. */
  static List<String> subsets(String network) {
    List<NodeId> nodes = Runs.network(network).nodes();
    return IntStream.range(1, 1 << nodes.size())
        .mapToObj(
            bits ->
                nodes.stream()
                    .filter(node -> (bits >> node.index() & 1) == 1)
                    .map(NodeId::name)
                    .collect(Collectors.joining(" ")))
        .toList();
  }
}
