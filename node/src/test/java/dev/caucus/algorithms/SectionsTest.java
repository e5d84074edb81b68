package dev.caucus.algorithms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SectionsTest {
  /** Against the largest set of mutually unordered sections, found by trying every set. */
  @Property(tries = 300, seed = "1")
  void widthIsExactHoweverTheSectionsAreFiled(@ForAll long seed) {
    Random random = new Random(seed);
    int count = 1 + random.nextInt(10);
    Sections sections = new Sections();
    List<Sections.Past> afterLeaving = new ArrayList<>();
    int[] chains = new int[count];
    int[] predecessors = new int[count];
    for (int section = 0; section < count; section++) {
      Sections.Past past = Sections.Past.NOTHING;
      for (int earlier = 0; earlier < section; earlier++) {
        if (random.nextInt(3) == 0) {
          past = past.merge(afterLeaving.get(earlier));
          predecessors[section] |= predecessors[earlier] | (1 << earlier);
        }
      }
      int preferred = section == 0 ? Sections.NO_CHAIN : chains[random.nextInt(section)];
      chains[section] = sections.enter(past, preferred);
      afterLeaving.add(sections.leave(past, chains[section]));
    }
    assertThat(sections.width()).isEqualTo(largestAntichain(predecessors));
  }

  private static int largestAntichain(int[] predecessors) {
    return IntStream.range(0, 1 << predecessors.length)
        .filter(
            set ->
                IntStream.range(0, predecessors.length)
                    .noneMatch(one -> (set >> one & 1) == 1 && (predecessors[one] & set) != 0))
        .map(Integer::bitCount)
        .max()
        .orElseThrow();
  }
}
