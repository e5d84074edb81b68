package dev.caucus.algorithms;

import dev.caucus.machine.NodeId;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The nodes that a walk has seen, in order. It is immutable, yet a step costs constant time: each
 * trail is a prefix of a log that it shares with the trails that extend it.
 */
final class Trail extends AbstractList<NodeId> {
  private final Log log;
  private final int size;

  private Trail(Log log, int size) {
    this.log = log;
    this.size = size;
  }

  /** A list that came over the wire is no trail yet. */
  static Trail of(List<NodeId> nodes) {
    return nodes instanceof Trail trail ? trail : copyOf(nodes);
  }

  private static Trail copyOf(List<NodeId> nodes) {
    Log log = new Log();
    for (int i = 0; i < nodes.size(); i++) {
      log.appendAt(i, nodes.get(i));
    }
    return new Trail(log, nodes.size());
  }

  Trail including(NodeId node) {
    if (position(node) >= 0) {
      return this;
    }
    // Only the checker extends one trail twice.
    return log.appendAt(size, node) ? new Trail(log, size + 1) : copyOf(this).including(node);
  }

  /** Depth first: the first neighbour not seen yet, or else the one from which the walk came. */
  NodeId nextHop(NodeId here, List<NodeId> neighbours) {
    int mine = position(here);
    int back = -1;
    for (NodeId neighbour : neighbours) {
      int position = position(neighbour);
      if (position < 0) {
        return neighbour;
      }
      // Of the neighbours that it saw before this node, the walk came from the last.
      if (position < mine) {
        back = Math.max(back, position);
      }
    }
    return get(back);
  }

  /** Negative for a node that the walk has not seen. */
  int position(NodeId node) {
    int position = log.position(node);
    return position < size ? position : -1;
  }

  @Override
  public NodeId get(int index) {
    return log.get(Objects.checkIndex(index, size));
  }

  @Override
  public int size() {
    return size;
  }

  private static final class Log {
    private final List<NodeId> nodes = new ArrayList<>();
    private final Map<NodeId, Integer> positions = new HashMap<>();

    /** Refuses if another trail has taken that position. */
    synchronized boolean appendAt(int position, NodeId node) {
      if (position != nodes.size()) {
        return false;
      }
      nodes.add(node);
      positions.put(node, position);
      return true;
    }

    synchronized int position(NodeId node) {
      return positions.getOrDefault(node, -1);
    }

    synchronized NodeId get(int position) {
      return nodes.get(position);
    }
  }
}
