package dev.caucus.topology;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Topology;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ring:1          | 1[]
          ring:2          | 1[2] 2[1]
          ring:4          | 1[2, 4] 2[1, 3] 3[2, 4] 4[1, 3]
          ring:3, 1,4,2   | 3[1, 2] 1[3, 4] 4[1, 2] 2[3, 4]
          line:P10,P1,P2  | P10[P1] P1[P2, P10] P2[P1]
          star:4          | 1[2, 3, 4] 2[1] 3[1] 4[1]
          complete:9,0,5  | 9[0, 5] 0[5, 9] 5[0, 9]
          grid:2x3        | 1[2, 4] 2[1, 3, 5] 3[2, 6] 4[1, 5] 5[2, 4, 6] 6[3, 5]
          random:1        | 1[]
          """)
  void makesTheShape(String text, String expected) {
    assertThat(describe(Generators.generate(text, 0))).isEqualTo(expected);
  }

  @Test
  void aSeedGivesTheSameGraphOnEveryJdk() {
    assertThat(describe(Generators.generate("random:6", 1)))
        .isEqualTo("1[3, 4] 2[3, 4, 5, 6] 3[1, 2, 4, 6] 4[1, 2, 3, 5] 5[2, 4] 6[2, 3]");
  }

  @Test
  void consecutiveSeedsReachEveryOrderOfARing() {
    assertThat(
            LongStream.range(0, 200)
                .mapToObj(seed -> Generators.generate("shuffled-ring:4", seed).nodes())
                .distinct())
        .hasSize(24);
  }

  @Test
  void aRandomGraphIsConnectedWithAboutTwoLinksANode() {
    for (int seed = 0; seed < 50; seed++) {
      Topology random = Generators.generate("random:100", seed);
      TopologyBuilder connected = new TopologyBuilder();
      for (NodeId node : random.nodes()) {
        random.neighbours(node).forEach(other -> connected.link(node.name(), other.name(), 1));
      }
      assertThat(connected.build().size()).isEqualTo(100);
      assertThat(random.linkCount()).isBetween(185, 200);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ring:0                       | not a number of nodes
          ring:-3                      | not a number of nodes
          ring:                        | not a number of nodes
          random:1,2                   | not a number of nodes
          ring:1,2,1                   | "1" is a duplicate
          ring:1,,2                    | empty name
          ring:10,000                  | count without commas
          ring:1,000,000               | count without commas
          grid:4                       | rows and columns
          ring:2000001                 | limit of 2,000,000 nodes
          line:99999999999999999999999 | limit of 2,000,000 nodes
          grid:65536x65536             | limit of 2,000,000 nodes
          complete:6326                | limit is 20,000,000
          torus:4                      | not a generator
          """)
  void refusesWithTheCause(String text, String cause) {
    assertThatThrownBy(() -> Generators.generate(text, 0))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({"ring:x,true", "ring,false", "ring.csv,false", "./ring:8,false"})
  void knowsAGeneratorByItsShapeAndColon(String text, boolean expected) {
    assertThat(Generators.isGenerator(text)).isEqualTo(expected);
  }

  private static String describe(Topology topology) {
    return topology.nodes().stream()
        .map(node -> node.name() + topology.neighbours(node))
        .collect(joining(" "));
  }
}
