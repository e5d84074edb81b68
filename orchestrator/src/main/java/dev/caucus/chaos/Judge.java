package dev.caucus.chaos;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.caucus.chaos.History.Hold;
import dev.caucus.chaos.History.Reign;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Holds a history against the promises. It knows nothing of how the nodes work. */
public final class Judge {
  private Judge() {}

  /** One sentence for each broken promise. */
  public static List<String> violations(History history) {
    List<String> violations = new ArrayList<>();
    byLock(history).values().forEach(holds -> judgeLock(holds, violations));
    judgeLeaders(history.reigns(), violations);
    for (History.Fault fault : history.faults()) {
      if (!fault.recovered()) {
        violations.add(
            "Not every lock was granted again after %s ended at %s."
                .formatted(fault.description(), at(fault.until())));
      }
    }
    return violations;
  }

  /** The longest time between two holders for which some lock had none. */
  public static Duration worstOutage(History history) {
    long worst = 0;
    for (List<Hold> holds : byLock(history).values()) {
      long heldUntil = holds.getFirst().from();
      for (Hold hold : holds) {
        worst = Math.max(worst, hold.from() - heldUntil);
        heldUntil = Math.max(heldUntil, hold.until());
      }
    }
    return Duration.ofNanos(worst);
  }

  /** With K slots and one holder in each, there are at most K holders. */
  private static void judgeLock(List<Hold> holds, List<String> violations) {
    Map<Integer, Hold> latest = new HashMap<>();
    for (Hold hold : holds) {
      String slot = "Slot %s of %s".formatted(hold.slot(), hold.lock());
      if (hold.slot() < 0 || hold.slot() >= hold.permits()) {
        violations.add("%s was granted, but there are %s permits.".formatted(slot, hold.permits()));
      }
      Hold before = latest.put(hold.slot(), hold);
      if (before != null && before.until() > hold.from()) {
        violations.add(
            "%s had two holders at %s: one through node %s, and one through node %s."
                .formatted(slot, at(hold.from()), before.node(), hold.node()));
      }
      if (before != null && before.fence() >= hold.fence()) {
        violations.add(
            "%s had fence %s at %s, after fence %s."
                .formatted(slot, hold.fence(), at(hold.from()), before.fence()));
      }
    }
  }

  /** A reign has no gaps and terms only rise, so no term may be seen after a higher one. */
  private static void judgeLeaders(List<Reign> reigns, List<String> violations) {
    Reign latest = null;
    Reign previous = null;
    for (Reign reign : reigns.stream().sorted(comparingLong(Reign::term)).toList()) {
      if (previous != null && previous.term() == reign.term()) {
        violations.add(
            "Nodes %s and %s both led in term %s."
                .formatted(previous.node(), reign.node(), reign.term()));
      } else if (latest != null && latest.still() > reign.by()) {
        violations.add(
            "Node %s led in term %s at %s, after node %s had led in term %s."
                .formatted(
                    latest.node(), latest.term(), at(latest.still()), reign.node(), reign.term()));
      }
      previous = reign;
      latest = latest == null || reign.still() > latest.still() ? reign : latest;
    }
  }

  private static Map<String, List<Hold>> byLock(History history) {
    return history.holds().stream()
        .sorted(comparingLong(Hold::from))
        .collect(groupingBy(Hold::lock, TreeMap::new, toList()));
  }

  private static String at(long nanos) {
    return String.format(Locale.ROOT, "%.3fs", (double) nanos / 1e9);
  }
}
