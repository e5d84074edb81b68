package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.network;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.NodeId;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrailTest {
  @Test
  void extendingOneTrailTwiceLeavesEachBranchItsOwn() {
    List<NodeId> nodes = network("line:3").nodes();
    Trail stem = Trail.of(nodes.subList(0, 1));
    Trail left = stem.including(nodes.get(1));
    Trail right = stem.including(nodes.get(2));
    assertThat(List.of(stem, left, right, left.including(nodes.get(0))))
        .hasToString("[[1], [1, 2], [1, 3], [1, 2]]");
    assertThat(stem.position(nodes.get(1))).isNegative();
    assertThat(right.position(nodes.get(1))).isNegative();
  }
}
