package dev.caucus.check;

import dev.caucus.trace.Step;
import java.util.List;

/**
 * A run that goes wrong.
 *
 * @param property the name of a {@link Property}, or {@link #EXCEPTION}
 * @param problem a sentence on what is wrong after the last step
 * @param steps one INIT for each process, then the run
 */
public record Violation(String property, String problem, List<Step> steps) {
  /** The algorithm's code threw, which is a violation whichever properties were chosen. */
  public static final String EXCEPTION = "exception";
}
