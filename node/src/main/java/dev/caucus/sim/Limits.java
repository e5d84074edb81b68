package dev.caucus.sim;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Setup;

/** Where a run that would never end, or would fill the memory, is given up. */
final class Limits {
  private static final double STEPS_FOR_ANY_RUN = 1e6;
  private static final double STEPS_PER_PAIR = 20;
  private static final int HEAP_BYTES_PER_MESSAGE = 120;

  private Limits() {}

  /** Well above quadratic cost. A count among the settings, such as --entries, adds to the work. */
  static long steps(Setup setup) {
    double nodes = setup.processes().size();
    double counts =
        setup.algorithm().parameters().stream()
            .mapToDouble(parameter -> setup.get(parameter) instanceof Integer count ? count : 0)
            .sum();
    double bound = setup.algorithm().bound(setup).map(Algorithm.Bound::messages).orElse(0.0);
    double work = (nodes + setup.topology().linkCount()) * (nodes + Math.abs(counts));
    return (long) (STEPS_FOR_ANY_RUN + Math.max(STEPS_PER_PAIR * work, 4 * bound));
  }

  static long eventsInFlight() {
    return Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_MESSAGE;
  }
}
