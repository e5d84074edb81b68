package dev.caucus.scenario;

import dev.caucus.trace.Step;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Counts what each process has sent and received since it last started, for the triggers. */
final class Traffic implements Consumer<Step> {
  private final Map<Long, String> typeInFlight = new HashMap<>();
  private final Map<String, Map<Kind, Long>> counts = new HashMap<>();

  private record Kind(boolean received, String type) {}

  boolean hasReached(Trigger trigger) {
    Kind kind = new Kind(trigger.received(), trigger.type());
    return countsOf(trigger.process().name()).getOrDefault(kind, 0L) >= trigger.count();
  }

  @Override
  public void accept(Step step) {
    Map<Kind, Long> own = countsOf(step.node());
    if (step.kind() == Step.Kind.RESTART) {
      own.clear();
    }
    String arrived = typeInFlight.remove(step.message());
    if (arrived != null && step.kind() == Step.Kind.RECEIVE) {
      own.merge(new Kind(true, arrived), 1L, Long::sum);
    }
    for (Step.Sent sent : step.sent()) {
      typeInFlight.put(sent.id(), sent.type());
      own.merge(new Kind(false, sent.type()), 1L, Long::sum);
    }
  }

  private Map<Kind, Long> countsOf(String process) {
    return counts.computeIfAbsent(process, unused -> new HashMap<>());
  }
}
