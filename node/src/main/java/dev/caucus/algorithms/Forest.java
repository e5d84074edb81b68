package dev.caucus.algorithms;

import dev.caucus.machine.NodeId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where parent pointers lead. */
final class Forest {
  /** In place of a parent's index, at a root. */
  static final int NONE = -1;

  private static final int UNKNOWN = -2;

  private Forest() {}

  static int indexOf(@Nullable NodeId parent) {
    return parent == null ? NONE : parent.index();
  }

  /** The root that each index leads to, or {@link #NONE} where the pointers run in a circle. */
  static int[] roots(int[] parents) {
    int[] roots = new int[parents.length];
    Arrays.setAll(roots, node -> parents[node] == NONE ? node : UNKNOWN);
    int[] climbed = new int[parents.length];
    for (int start = 0; start < parents.length; start++) {
      int length = 0;
      int node = start;
      for (; roots[node] == UNKNOWN; node = parents[node]) {
        roots[node] = NONE;
        climbed[length++] = node;
      }
      while (length > 0) {
        roots[climbed[--length]] = roots[node];
      }
    }
    return roots;
  }

  static boolean isOneTree(int[] parents, NodeId root) {
    return Arrays.stream(roots(parents)).allMatch(reached -> reached == root.index());
  }
}
