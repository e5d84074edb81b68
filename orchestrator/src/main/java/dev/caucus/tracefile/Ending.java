package dev.caucus.tracefile;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.trace.RunSummary;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a traced run ended.
 *
 * @param problem a sentence on what went wrong, or null if all is well
 * @param violated the property that the state after the last step breaks, if any
 */
public record Ending(
    @Nullable String problem,
    @Nullable String violated,
    @Nullable String leader,
    Map<String, ?> result) {

  public static Ending of(RunSummary summary) {
    NodeId leader = summary.agreement().leader();
    Outcome outcome = summary.outcome();
    return new Ending(
        outcome.problem(), null, leader == null ? null : leader.name(), outcome.result());
  }

  public static Ending of(Outcome outcome) {
    return new Ending(outcome.problem(), null, null, outcome.result());
  }

  public static Ending violation(String property, String sentence) {
    return new Ending(sentence, property, null, Map.of());
  }

  public String sentence() {
    if (problem != null) {
      return violated == null ? problem : "The property " + violated + " is violated. " + problem;
    }
    return leader == null ? "The run has ended." : "The run has ended, and " + leader + " leads.";
  }
}
