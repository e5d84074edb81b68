package dev.caucus.check;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a check found.
 *
 * @param properties the names of those that were checked
 * @param leaders the names of the processes that led in some state; with the announcements, this
 *     shows that a search which found nothing did reach something
 * @param announcements the types of announcement that were made in some step
 */
public record CheckResult(
    Stop stop,
    @Nullable Violation violation,
    Progress progress,
    List<String> properties,
    Set<String> leaders,
    Set<String> announcements) {

  /** No violation was found. That is a proof only if the search is also complete. */
  public boolean ok() {
    return violation == null;
  }

  /** Every reachable state was visited. */
  public boolean complete() {
    return stop == Stop.EXHAUSTED;
  }

  public long states() {
    return progress.states();
  }

  /** Why the search ended. */
  public enum Stop {
    EXHAUSTED,
    VIOLATION,
    STATE_LIMIT,
    MEMORY_LIMIT,
    DEPTH_LIMIT,
    /** The bounded search of an algorithm that reads clocks has run out of schedules to try. */
    HORIZON
  }
}
