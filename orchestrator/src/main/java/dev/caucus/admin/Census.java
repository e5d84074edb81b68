package dev.caucus.admin;

import dev.caucus.console.Json;
import dev.caucus.v1.LockUser;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The holders and waiters that the voters report. Holders come by lock and slot, and waiters by
 * lock and then longest first.
 *
 * @param unheard a sentence on each voter that did not answer, whose clients are missing here
 */
public record Census(List<Entry> holders, List<Entry> waiters, List<String> unheard) {
  /** A holder or a waiter, and the node that it uses. */
  public record Entry(String node, LockUser user) {
    public Duration age() {
      return Duration.ofNanos(user.getAgeNanos());
    }

    public Map<String, @Nullable Object> json() {
      Map<String, @Nullable Object> json =
          Json.object(
              "lock", user.getLock(),
              "permits", user.getPermits(),
              "node", node,
              "host", user.getHost(),
              "pid", user.getPid(),
              "ageMs", age().toMillis());
      if (user.hasHolding()) {
        json.put("slot", user.getHolding().getSlot());
        json.put("fence", Long.toString(user.getHolding().getFence()));
        json.put("leaving", user.getHolding().getLeaving());
      }
      return json;
    }
  }

  static Census of(List<Entry> entries, List<String> unheard) {
    List<Entry> sorted =
        entries.stream()
            .sorted(
                Comparator.comparing((Entry entry) -> entry.user().getLock())
                    .thenComparingInt(entry -> entry.user().getHolding().getSlot())
                    .thenComparing(Entry::age, Comparator.reverseOrder()))
            .toList();
    return new Census(
        sorted.stream().filter(entry -> entry.user().hasHolding()).toList(),
        sorted.stream().filter(entry -> !entry.user().hasHolding()).toList(),
        unheard);
  }
}
