package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.assertProven;
import static dev.caucus.algorithms.Runs.refutation;
import static dev.caucus.algorithms.Runs.row;
import static dev.caucus.algorithms.Runs.run;
import static dev.caucus.algorithms.Runs.setup;
import static dev.caucus.algorithms.Runs.variant;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import java.util.Collections;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CompleteTest {
  private static final Algorithm COMPLETE = new Complete();

  @Property(tries = 50, seed = "1")
  void highestOfAllWinsAfterEverybodyHasToldEverybody(@ForAll long seed) {
    Setup setup = Samples.setup(COMPLETE, seed, 15);
    int size = setup.nodes().size();
    assertThat(row(run(setup, seed), "ID"))
        .isEqualTo(Collections.max(setup.nodes()) + " " + size * (size - 1));
  }

  @Test
  void holdsOnFourNodesWithAnyInitiators() {
    Samples.subsets("complete:4").forEach(set -> assertProven(setup(COMPLETE, "complete:4", set)));
  }

  @Test
  void withoutTheWakeUpOneSleeperBlocksEverybody() {
    Algorithm broken = variant(COMPLETE, SleepsOn::new);
    assertProven(setup(broken, "complete:3", "all"));
    assertThat(refutation(setup(broken, "complete:3", "1 2"))).contains("Deadlock");
  }

  private static final class SleepsOn extends Complete.Node {
    SleepsOn(Place place) {
      super(place);
    }

    @Override
    void wake() {
      if (isInitiator()) {
        super.wake();
      }
    }
  }
}
