package dev.caucus.tracefile;

import dev.caucus.trace.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts the steps of one run into words. It remembers what a step alone does not say. */
public final class Narrator {
  private final Map<Long, Message> messages = new HashMap<>();
  private final Map<String, Map<String, @Nullable Object>> variables = new HashMap<>();
  private int number;

  /**
   * One step in words.
   *
   * @param number counts from 1; 0 for an INIT, which only gives first values
   * @param headline such as "3 receives VALUE(5) from 1"
   * @param arrived the message received or lost, unless the trace lacks its sending
   */
  public record Narration(
      int number,
      String headline,
      @Nullable Message arrived,
      List<Change> changes,
      List<Message> sent,
      List<String> notes) {}

  /**
   * A variable's new value.
   *
   * @param summary the change in one line, which of a map gives only the entries that differ
   */
  public record Change(String variable, String value, String summary) {}

  /** A message with its type and fields as text. */
  public record Message(long id, String from, String to, String text) {}

  /** Takes the steps in their order. */
  public Narration narrate(Step step) {
    // A message stays known after it has arrived, because a faulty network may deliver it twice.
    Message arrived = messages.get(step.message());
    List<Message> sent = new ArrayList<>();
    for (Step.Sent each : step.sent()) {
      String text = ValueText.ofMessage(each.type(), each.fields());
      Message message = new Message(each.id(), step.node(), each.to(), text);
      messages.put(each.id(), message);
      sent.add(message);
    }
    return new Narration(
        step.kind() == Step.Kind.INIT ? 0 : ++number,
        headline(step, arrived),
        arrived,
        changes(step),
        sent,
        step.notes().stream()
            .map(note -> ValueText.ofMessage(note.type(), note.fields()))
            .toList());
  }

  private List<Change> changes(Step step) {
    Map<String, @Nullable Object> known =
        variables.computeIfAbsent(step.node(), node -> new HashMap<>());
    List<Change> changes = new ArrayList<>();
    step.changes()
        .forEach(
            (variable, value) -> {
              String text = ValueText.of(value);
              if (!known.containsKey(variable)) {
                changes.add(new Change(variable, text, variable + ": " + text));
              } else if (!Objects.equals(known.get(variable), value)) {
                String summary = ValueText.ofChange(variable, known.get(variable), value);
                changes.add(new Change(variable, text, summary));
              }
              known.put(variable, value);
            });
    return changes;
  }

  private static String headline(Step step, @Nullable Message arrived) {
    String node = step.node();
    String detail = step.detail();
    String aside = detail.isEmpty() ? "" : " (" + detail + ")";
    return switch (step.kind()) {
      case INIT -> node + " begins";
      case START -> node + " starts";
      case RECEIVE ->
          arrived == null
              ? node + " receives a message whose sending was not recorded"
              : node + " receives " + arrived.text() + " from " + arrived.from();
      case TIMER -> node + " times out on " + detail;
      case SUSPECT -> node + " suspects " + detail;
      case INPUT -> node + " is asked to " + detail;
      case CRASH -> node + " crashes" + aside;
      case RESTART -> node + " restarts" + aside;
      case PAUSE -> node + " is paused" + aside;
      case RESUME -> node + " resumes";
      case PARTITION -> "the network splits" + aside;
      case HEAL -> "the network heals";
      case LOSE ->
          arrived == null
              ? "a message is lost" + aside
              : "%s from %s to %s is lost%s"
                  .formatted(arrived.text(), arrived.from(), arrived.to(), aside);
    };
  }
}
