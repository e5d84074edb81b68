package dev.caucus.topology;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Topology;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Links between node indexes as they were given, repeats and all, in flat arrays.
 *
 * <p>Link k makes two arcs: 2k in the direction given, and 2k + 1 back. Arc a leaves {@code
 * ends[a]} for {@code ends[a ^ 1]}.
 */
final class Links {
  private int[] ends = new int[16];
  private double @Nullable [] costs;
  private int count;

  void add(int from, int to) {
    add(from, to, 1);
  }

  void add(int from, int to, double cost) {
    if (from == to) {
      return;
    }
    // Each link may be given once in each direction.
    Limits.checkLinks(count / 2 + 1);
    if (2 * count == ends.length) {
      int capacity = Math.min(count + count / 2, 2 * Topology.MAX_LINKS);
      ends = Arrays.copyOf(ends, 2 * capacity);
      costs = costs == null ? null : Arrays.copyOf(costs, capacity);
    }
    if (costs == null && cost != 1) {
      costs = new double[ends.length / 2];
      Arrays.fill(costs, 0, count, 1);
    }
    if (costs != null) {
      costs[count] = cost;
    }
    ends[2 * count] = from;
    ends[2 * count + 1] = to;
    count++;
  }

  /** Sorts each node's arcs by the id at their far end, and merges those that share it. */
  Topology among(List<NodeId> nodes) {
    int[] byId = indexesById(nodes);
    int[] rank = new int[byId.length];
    for (int i = 0; i < byId.length; i++) {
      rank[byId[i]] = i;
    }
    int[] firstArc = new int[nodes.size() + 1];
    int[] arcs = groupByOrigin(firstArc);
    double[] arcCosts = costs == null ? null : new double[arcs.length];
    int kept = 0;
    for (int node = 0; node < nodes.size(); node++) {
      long[] keys = sortedKeys(arcs, firstArc[node], firstArc[node + 1], rank);
      firstArc[node] = kept;
      for (int from = 0, to; from < keys.length; from = to) {
        to = endOfParallelArcs(keys, from);
        if (arcCosts != null) {
          arcCosts[kept] = mergedCost(keys, from, to);
        }
        // Targets overwrite arcs that have been read, which saves an array of the same size.
        arcs[kept++] = byId[(int) (keys[from] >> 32)];
      }
    }
    firstArc[nodes.size()] = kept;
    Limits.checkLinks(kept / 2);
    return new Topology(
        nodes,
        firstArc,
        kept == arcs.length ? arcs : Arrays.copyOf(arcs, kept),
        arcCosts == null || kept == arcs.length ? arcCosts : Arrays.copyOf(arcCosts, kept));
  }

  /** Each node's component, known by the lowest index in it. */
  int[] components(int nodeCount) {
    int[] parent = new int[nodeCount];
    Arrays.setAll(parent, i -> i);
    for (int link = 0; link < count; link++) {
      int a = root(parent, ends[2 * link]);
      int b = root(parent, ends[2 * link + 1]);
      parent[Math.max(a, b)] = Math.min(a, b);
    }
    Arrays.setAll(parent, i -> root(parent, i));
    return parent;
  }

  private static int root(int[] parent, int node) {
    int at = node;
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }

  private static int[] indexesById(List<NodeId> nodes) {
    NodeId[] sorted = nodes.toArray(new NodeId[0]);
    Arrays.sort(sorted);
    for (int i = 1; i < sorted.length; i++) {
      if (sorted[i].id() == sorted[i - 1].id()) {
        throw new InputException(
            "The names %s and %s are both id %s; spell them alike if they are one node, or renumber one."
                .formatted(
                    Names.quote(sorted[i - 1].name()),
                    Names.quote(sorted[i].name()),
                    sorted[i].id()));
      }
    }
    return Arrays.stream(sorted).mapToInt(NodeId::index).toArray();
  }

  /** A counting sort, which also fills in where each node's arcs start. */
  private int[] groupByOrigin(int[] firstArc) {
    int[] arcs = new int[2 * count];
    for (int arc = 0; arc < arcs.length; arc++) {
      firstArc[ends[arc]]++;
    }
    for (int node = 1; node < firstArc.length; node++) {
      firstArc[node] += firstArc[node - 1];
    }
    for (int arc = arcs.length - 1; arc >= 0; arc--) {
      arcs[--firstArc[ends[arc]]] = arc;
    }
    return arcs;
  }

  /** A key has the rank of the arc's far end in its high half, and the arc in its low half. */
  private long[] sortedKeys(int[] arcs, int from, int to, int[] rank) {
    long[] keys = new long[to - from];
    for (int i = 0; i < keys.length; i++) {
      int arc = arcs[from + i];
      keys[i] = ((long) rank[ends[arc ^ 1]] << 32) | arc;
    }
    Arrays.sort(keys);
    return keys;
  }

  private static int endOfParallelArcs(long[] keys, int from) {
    int to = from + 1;
    while (to < keys.length && (keys[to] >> 32) == (keys[from] >> 32)) {
      to++;
    }
    return to;
  }

  /** The lowest cost given in this direction or, if none was, in the other. */
  private double mergedCost(long[] keys, int from, int to) {
    double forward = Double.POSITIVE_INFINITY;
    double back = Double.POSITIVE_INFINITY;
    for (int i = from; i < to; i++) {
      int arc = (int) keys[i];
      double cost = costs == null ? 1 : costs[arc / 2];
      if (arc % 2 == 0) {
        forward = Math.min(forward, cost);
      } else {
        back = Math.min(back, cost);
      }
    }
    return Double.isFinite(forward) ? forward : back;
  }
}
