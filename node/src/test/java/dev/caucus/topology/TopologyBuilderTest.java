package dev.caucus.topology;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Topology;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyBuilderTest {
  private final TopologyBuilder builder = new TopologyBuilder();

  @ParameterizedTest
  @CsvSource({
    "30 0 007,30 0 7",
    "P10 P2 P1,3 2 1",
    "10 9 x,2 1 3",
    "P7 P07 P7a P,3 2 4 1",
    "5 -1,2 1",
    "9223372036854775807 1,9223372036854775807 1",
    "100000000000000000000 99999999999999999999 5,3 2 1"
  })
  void idsAreTheNumbersOrElseTheNaturalOrder(String names, String ids) {
    Topology topology = star(names.split(" ", -1));

    assertThat(topology.nodes().stream().map(NodeId::name).collect(joining(" "))).isEqualTo(names);
    assertThat(
            topology.nodes().stream().map(node -> Long.toString(node.id())).collect(joining(" ")))
        .isEqualTo(ids);
  }

  @Test
  void aLinkGivenOnceCostsTheSameBothWays() {
    assertThat(costsOfOnlyLink(builder.link("A", "B", 4))).containsExactly(4, 4);
  }

  @Test
  void eachDirectionKeepsItsOwnLowestCost() {
    builder.link("A", "B", 1).link("B", "A", 9).link("B", "A", 7).link("A", "B", 2);

    assertThat(costsOfOnlyLink(builder)).containsExactly(1, 7);
  }

  @Test
  void aSelfLoopLeavesOnlyItsNode() {
    Topology topology = builder.link("A", "A", 3).build();

    assertThat(topology.size()).isEqualTo(1);
    assertThat(topology.linkCount()).isZero();
  }

  @Test
  void namesTheComponentsOfADisconnectedGraph() {
    builder.link("A", "B", 1).link("C", "D", 1).node("E").link("F", "A", 1);

    assertRefused(builder::build, "3 components: {A, B, F}, {C, D}, {E}.");
  }

  @Test
  void keepsTheListOfComponentsShort() {
    for (int i = 0; i < 1000; i++) {
      builder.link("hub", "leaf" + i, 1).node("alone" + i);
    }

    assertRefused(builder::build, "leaf6 and 993 more}");
    assertRefused(builder::build, "{alone18} and 981 more.");
  }

  @Test
  void refusesAnEmptyGraph() {
    assertRefused(builder::build, "empty");
  }

  @Test
  void refusesTwoSpellingsOfOneId() {
    assertRefused(() -> star("7", "007"), "\"7\" and \"007\" are both id 7");
  }

  @Test
  void measuresANameInBytes() {
    assertThat(star("é".repeat(128)).size()).isEqualTo(1);
    assertRefused(() -> builder.node("é".repeat(128) + "x"), "limit of 256 bytes");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, '\n', 0x1B, 0x9B, 0x2028, 0x202E, 0xD800})
  void refusesAControlCharacterWithoutPrintingIt(int control) {
    assertRefused(
        () -> builder.node("a" + Character.toString(control)), "\"a<U+%04X>\"".formatted(control));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.5, Double.NaN, Double.POSITIVE_INFINITY, Double.MAX_VALUE})
  void refusesACostThatCannotBeAddedUp(double cost) {
    assertRefused(() -> builder.link("A", "B", cost), "use a number from 0");
  }

  private Topology star(String... names) {
    for (String name : names) {
      builder.link(names[0], name, 1);
    }
    return builder.build();
  }

  private static double[] costsOfOnlyLink(TopologyBuilder builder) {
    Topology topology = builder.build();
    assertThat(topology.linkCount()).isEqualTo(1);
    NodeId first = topology.nodes().getFirst();
    NodeId last = topology.nodes().getLast();
    return new double[] {topology.cost(first, last), topology.cost(last, first)};
  }

  private static void assertRefused(ThrowingCallable action, String cause) {
    assertThatThrownBy(action).isInstanceOf(InputException.class).hasMessageContaining(cause);
  }
}
