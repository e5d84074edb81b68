package dev.caucus.check;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Monitored;
import java.util.ArrayList;
import java.util.List;

/**
 * Something that a check can look for.
 *
 * @param promised whether it is checked when none is chosen
 */
public record Property(String name, String description, boolean promised) {
  public static final String TERMINATION = "termination";
  public static final String RESULT = "result";
  public static final String HISTORY = "history";

  /** The algorithm's invariants, then what is asked of a run as a whole. */
  public static List<Property> of(Algorithm algorithm) {
    List<Property> all = new ArrayList<>();
    for (Invariant invariant : algorithm.invariants()) {
      all.add(new Property(invariant.name(), invariant.description(), invariant.promised()));
    }
    if (algorithm.timing() != Algorithm.Timing.CLOCKS) {
      all.add(new Property(TERMINATION, "No run deadlocks, or loops with no way out.", true));
      all.add(new Property(RESULT, "Every run that ends has the right result.", true));
    }
    if (algorithm instanceof Monitored) {
      all.add(
          new Property(HISTORY, "What is announced over time is safe, as in a simulation.", true));
    }
    return all;
  }
}
