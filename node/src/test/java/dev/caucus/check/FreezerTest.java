package dev.caucus.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FreezerTest {
  static class Box {
    Object content;
    transient Object ignored;

    Box(Object content) {
      this.content = content;
    }
  }

  private final Freezer freezer = new Freezer();

  private Frozen frozen(Object value) {
    return freezer.freeze(new Box(value));
  }

  @Test
  void differentValuesFreezeDifferentlyAndAlwaysTheSameWay() {
    List<Object> values =
        Arrays.asList(
            null,
            0,
            0L,
            1L << 32,
            0.5,
            0.25,
            false,
            "",
            "0",
            Toy.Alarm.SHORT,
            Toy.Alarm.LONG,
            new Toy.Note(0),
            Optional.empty(),
            Optional.of(0),
            List.of(),
            List.of(List.of(1), List.of()),
            List.of(List.of(), List.of(1)),
            Set.of(1),
            Map.of(1, 2),
            Map.of(2, 1),
            new int[] {1},
            new long[] {1},
            new boolean[] {true},
            new boolean[] {false},
            new int[][] {{1}},
            BitSet.valueOf(new long[] {1}),
            BitSet.valueOf(new long[] {2}),
            new AtomicInteger(1),
            new AtomicInteger(2));

    List<Frozen> first = values.stream().map(this::frozen).toList();

    assertThat(first).doesNotHaveDuplicates().isEqualTo(values.stream().map(this::frozen).toList());
  }

  @Test
  void orderCountsOnlyWhereACollectionPromisesOne() {
    // These share a bucket, so a hash set gives them back in the order of their arrival.
    List<Integer> rising = List.of(0, 1024);
    List<Integer> falling = rising.reversed();

    assertThat(frozen(new HashSet<>(rising))).isEqualTo(frozen(new HashSet<>(falling)));
    assertThat(frozen(new ArrayList<>(rising))).isEqualTo(frozen(rising));
    assertThat(frozen(new ArrayDeque<>(rising))).isNotEqualTo(frozen(new ArrayDeque<>(falling)));
    assertThat(frozen(new LinkedHashSet<>(rising)))
        .isNotEqualTo(frozen(new LinkedHashSet<>(falling)));
  }

  @Test
  void transientFieldsDoNotCountAndCyclesEnd() {
    Box one = new Box(null);
    one.content = List.of(one);
    Box other = new Box(null);
    other.content = List.of(other);
    other.ignored = new Random(1);

    assertThat(frozen(one)).isEqualTo(frozen(other));
  }

  @Test
  void anObjectThatCannotBeReadIsRefusedByItsField() {
    assertThatThrownBy(() -> frozen(new Random(1)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("'content' holds a java.util.Random");
  }
}
