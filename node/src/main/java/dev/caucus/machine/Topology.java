package dev.caucus.machine;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Nodes in their listed order, and two-way links whose cost may differ by direction. The links sit
 * in flat arrays, so that millions of them fit.
 */
public final class Topology {
  public static final int MAX_NODES = 2_000_000;
  public static final int MAX_LINKS = 20_000_000;

  private final List<NodeId> nodes;
  private final int[] firstArc;
  private final int[] targets;
  private final double @Nullable [] costs;

  /**
   * Takes the arrays over. The arcs of the node with index i are those from {@code firstArc[i]} up
   * to {@code firstArc[i + 1]}, and each link is an arc at both its ends.
   *
   * @param targets the index at which each arc ends; a node's arcs are in rising order of id
   * @param costs each arc's cost, or null if all are 1
   */
  public Topology(List<NodeId> nodes, int[] firstArc, int[] targets, double @Nullable [] costs) {
    this.nodes = List.copyOf(nodes);
    this.firstArc = firstArc;
    this.targets = targets;
    this.costs = costs;
  }

  public List<NodeId> nodes() {
    return nodes;
  }

  public int size() {
    return nodes.size();
  }

  public int linkCount() {
    return targets.length / 2;
  }

  /** Lowest id first. */
  public List<NodeId> neighbours(NodeId node) {
    return new Neighbours(firstArc[node.index()], firstArc[node.index() + 1]);
  }

  public double cost(NodeId from, NodeId neighbour) {
    if (costs == null) {
      return 1;
    }
    return costs[firstArc[from.index()] + Collections.binarySearch(neighbours(from), neighbour)];
  }

  /** The same nodes, each linked to those listed before and after it. */
  public Topology asRing() {
    int size = size();
    int degree = Math.min(2, size - 1);
    int[] ends = new int[size * degree];
    for (int i = 0; i < size && degree > 0; i++) {
      int before = (i + size - 1) % size;
      int after = (i + 1) % size;
      boolean afterIsHigher = nodes.get(after).outranks(nodes.get(before));
      ends[i * degree] = afterIsHigher ? before : after;
      ends[i * degree + degree - 1] = afterIsHigher ? after : before;
    }
    return regular(degree, ends);
  }

  /** The same nodes, each linked to every other. */
  public Topology asComplete() {
    int size = size();
    long links = (long) size * (size - 1) / 2;
    if (links > MAX_LINKS) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "A complete graph of %,d nodes has %,d links, and the limit is %,d; use fewer nodes.",
              size,
              links,
              MAX_LINKS));
    }
    int[] byId = nodes.stream().sorted().mapToInt(NodeId::index).toArray();
    int[] ends = new int[size * (size - 1)];
    int arc = 0;
    for (int from = 0; from < size; from++) {
      for (int to : byId) {
        if (to != from) {
          ends[arc++] = to;
        }
      }
    }
    return regular(size - 1, ends);
  }

  /** The same nodes with no links among them. */
  public Topology withoutLinks() {
    return regular(0, new int[0]);
  }

  private Topology regular(int degree, int[] ends) {
    int[] starts = new int[size() + 1];
    Arrays.setAll(starts, i -> i * degree);
    return new Topology(nodes, starts, ends, null);
  }

  private final class Neighbours extends AbstractList<NodeId> implements RandomAccess {
    private final int from;
    private final int to;

    Neighbours(int from, int to) {
      this.from = from;
      this.to = to;
    }

    @Override
    public NodeId get(int position) {
      return nodes.get(targets[from + Objects.checkIndex(position, size())]);
    }

    @Override
    public int size() {
      return to - from;
    }
  }
}
