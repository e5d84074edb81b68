package dev.caucus.permits;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.quorum.LeaseTiming;
import dev.caucus.quorum.Voters;
import java.util.SplittableRandom;

/** Makes up what simulated clients do: mostly short visits to one lock, and a few odd ones. */
final class Workload {
  static final String MAIN_LOCK = "job";

  /** Clients disagree about this lock's K. */
  static final String DISPUTED_LOCK = "disputed";

  private final Voters voters;
  private final long lease;
  private final int permits;

  Workload(Setup setup) {
    voters = Voters.among(setup.nodes());
    lease = LeaseTiming.of(setup).lease();
    permits = setup.get(Permits.PERMITS);
  }

  Errand errand(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    NodeId node = anyVoter(random.nextLong());
    long patience =
        switch (random.nextInt(8)) {
          case 0 -> 0;
          case 1 -> 1 + random.nextLong(lease / 10);
          default -> Errand.FOR_EVER;
        };
    long longestHold =
        switch (random.nextInt(12)) {
          case 0 -> 3 * lease;
          case 1, 2, 3, 4 -> lease / 3;
          default -> lease / 50;
        };
    long hold = random.nextLong(longestHold);
    return random.nextInt(10) == 0
        ? new Errand(node, DISPUTED_LOCK, 1 + random.nextInt(2), patience, hold)
        : new Errand(node, MAIN_LOCK, permits, patience, hold);
  }

  NodeId anyVoter(long random) {
    return voters.get(Math.floorMod(random, voters.size()));
  }

  long restNanos(long random) {
    return Math.floorMod(random, lease / 4);
  }
}
