package dev.caucus.trace;

import dev.caucus.machine.Agreement;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Setup;
import java.time.Duration;
import java.util.Map;

/**
 * One finished run, live or simulated.
 *
 * @param messages how many were sent of each type that was sent at all, in declared order
 * @param causalDepth the length of the longest chain of messages
 * @param elapsed real time, also for a simulated run
 */
public record RunSummary(
    Setup setup,
    Agreement agreement,
    Map<String, Long> messages,
    long causalDepth,
    Duration elapsed,
    Outcome outcome) {

  public long total() {
    return messages.values().stream().mapToLong(Long::longValue).sum();
  }
}
