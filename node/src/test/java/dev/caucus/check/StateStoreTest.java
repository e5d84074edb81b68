package dev.caucus.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.Setup;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StateStoreTest {
  @Test
  void itNumbersAndReturnsRowsAsAMapWould() {
    Setup setup = new Toy(Toy.Node::new).on(1);
    GlobalState state =
        new GlobalState(setup, new LocalStates(setup, new Tally(new CheckOptions(), 1)));
    int[] edges = {0, 1, 32_767, 32_768, 65_536, 1 << 30, Integer.MAX_VALUE};
    Random random = new Random(1);
    StateStore store = new StateStore();
    Map<List<Integer>, Integer> numbers = new HashMap<>();

    for (int i = 0; i < 20_000; i++) {
      Arrays.setAll(state.resize(1 + random.nextInt(7)), at -> edges[random.nextInt(edges.length)]);
      state.seal();
      numbers.putIfAbsent(row(state), numbers.size());
      assertThat(store.intern(state)).isEqualTo(numbers.get(row(state)));
    }

    numbers.forEach(
        (row, number) -> {
          store.load(number, state);
          assertThat(row(state)).isEqualTo(row);
        });
  }

  private static List<Integer> row(GlobalState state) {
    return Arrays.stream(state.words(), 0, state.length()).boxed().toList();
  }
}
