package dev.caucus.quorum;

import dev.caucus.machine.NodeId;
import java.util.Arrays;
import java.util.List;

/** The nodes that elect and serve locks (C7). A voter's rank is its position, lowest id first. */
public record Voters(List<NodeId> byRank) {
  public static final int MOST = 7;
  private static final int IN_A_LARGER_CLUSTER = 5;

  public static Voters among(List<NodeId> nodes) {
    int count = nodes.size() <= MOST ? nodes.size() : IN_A_LARGER_CLUSTER;
    return new Voters(nodes.stream().sorted().skip(nodes.size() - count).toList());
  }

  public int size() {
    return byRank.size();
  }

  public int majority() {
    return size() / 2 + 1;
  }

  public boolean contains(NodeId node) {
    return rank(node) >= 0;
  }

  /** Negative for a node that does not vote. */
  public int rank(NodeId node) {
    return byRank.indexOf(node);
  }

  public NodeId get(int rank) {
    return byRank.get(rank);
  }

  /** Given a time for each voter, the latest that a majority has reached. */
  public long reachedByMajority(long[] times) {
    long[] sorted = times.clone();
    Arrays.sort(sorted);
    return sorted[size() - majority()];
  }
}
