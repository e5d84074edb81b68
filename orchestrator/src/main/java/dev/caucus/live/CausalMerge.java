package dev.caucus.live;

import dev.caucus.trace.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts the steps that the processes recorded into one causal order, and numbers the messages from
 * 1. Clocks only choose among steps that causality leaves unordered.
 */
final class CausalMerge {
  private final Consumer<Step> out;
  private final Map<String, Queue<Waiting>> waiting = new LinkedHashMap<>();
  private final Set<Long> sendsRead = new HashSet<>();
  private final Map<Long, Departure> inFlight = new HashMap<>();
  private final Map<String, Long> latestNanos = new HashMap<>();
  private long originNanos;
  private long lastNumber;
  private long round;

  private record Waiting(Step step, long round) {}

  private record Departure(long number, long timeNanos) {}

  CausalMerge(Consumer<Step> out) {
    this.out = out;
  }

  /** The wall-clock time from which the steps' times are counted. */
  void setOrigin(long epochNanos) {
    originNanos = epochNanos;
  }

  /** Each process's steps come in their own order. */
  void add(Step step) {
    waiting.computeIfAbsent(step.node(), node -> new ArrayDeque<>()).add(new Waiting(step, round));
    step.sent().forEach(sent -> sendsRead.add(sent.id()));
  }

  /**
   * Passes on every step whose causes are known.
   *
   * @param complete each process that is up has given all that it had
   */
  void endRound(boolean complete) {
    for (Queue<Waiting> next = earliest(complete); next != null; next = earliest(complete)) {
      pass(next.remove().step());
    }
    round++;
  }

  private @Nullable Queue<Waiting> earliest(boolean complete) {
    Queue<Waiting> earliest = null;
    for (Queue<Waiting> queue : waiting.values()) {
      if (!queue.isEmpty()
          && isReady(queue.element(), complete)
          && (earliest == null || rank(queue) < rank(earliest))) {
        earliest = queue;
      }
    }
    return earliest;
  }

  private static long rank(Queue<Waiting> queue) {
    Step step = queue.element().step();
    return step.kind() == Step.Kind.INIT ? Long.MIN_VALUE : step.timeNanos();
  }

  private boolean isReady(Waiting head, boolean complete) {
    long message = head.step().message();
    // A send that a whole later round did not bring has died with its process.
    boolean orphan = complete && head.round() < round && !sendsRead.contains(message);
    return message == 0 || inFlight.containsKey(message) || orphan;
  }

  private void pass(Step step) {
    long time = Math.max(step.timeNanos() - originNanos, latestNanos.getOrDefault(step.node(), 0L));
    long number = 0;
    if (step.message() != 0) {
      sendsRead.remove(step.message());
      Departure departure = inFlight.remove(step.message());
      number = departure == null ? ++lastNumber : departure.number();
      time = departure == null ? time : Math.max(time, departure.timeNanos());
    }
    latestNanos.put(step.node(), time);
    List<Step.Sent> sent = new ArrayList<>();
    for (Step.Sent one : step.sent()) {
      inFlight.put(one.id(), new Departure(++lastNumber, time));
      sent.add(new Step.Sent(lastNumber, one.to(), one.type(), one.fields(), one.counted()));
    }
    out.accept(
        new Step(
            step.node(),
            time,
            step.kind(),
            number,
            step.detail(),
            step.rule(),
            step.changes(),
            step.look(),
            sent,
            step.notes()));
  }
}
