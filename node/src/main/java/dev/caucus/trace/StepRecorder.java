package dev.caucus.trace;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Machine;
import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Uncounted;
import dev.caucus.machine.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns what one machine does into steps. Its host tells it of each effect, then ends the step. */
public final class StepRecorder {
  private final boolean withVariables;
  private final List<Step.Sent> sent = new ArrayList<>();
  private final List<Step.Note> notes = new ArrayList<>();
  private String rule = "";
  private Map<String, @Nullable Object> variables = Map.of();
  private Step.@Nullable Look look;

  /** Without variables the steps hold only causes and announcements, which is much cheaper. */
  public StepRecorder(boolean withVariables) {
    this.withVariables = withVariables;
  }

  public void sent(long id, NodeId to, Record message) {
    sent.add(
        new Step.Sent(
            id,
            to.name(),
            MessageTypes.name(message.getClass()),
            withVariables ? Values.variables(message) : Map.of(),
            !(message instanceof Uncounted)));
  }

  public void announced(Record announcement) {
    notes.add(
        new Step.Note(MessageTypes.name(announcement.getClass()), Values.variables(announcement)));
  }

  public void rule(String name) {
    rule = rule.isEmpty() || rule.equals(name) ? name : rule + "; " + name;
  }

  /** Call when the handler has returned. */
  public Step endStep(
      Machine<?> machine, long timeNanos, Step.Kind kind, long message, String detail) {
    Step step =
        new Step(
            machine.self().name(),
            timeNanos,
            kind,
            message,
            detail,
            rule,
            withVariables ? changes(machine) : Map.of(),
            withVariables ? newLook(machine.appearance()) : null,
            List.copyOf(sent),
            List.copyOf(notes));
    sent.clear();
    notes.clear();
    rule = "";
    return step;
  }

  private Map<String, @Nullable Object> changes(Machine<?> machine) {
    Map<String, @Nullable Object> before = variables;
    variables = Values.variables(machine);
    Map<String, @Nullable Object> changes = new LinkedHashMap<>();
    variables.forEach(
        (name, value) -> {
          if (!before.containsKey(name) || !Objects.equals(before.get(name), value)) {
            changes.put(name, value);
          }
        });
    return changes;
  }

  private Step.@Nullable Look newLook(Appearance appearance) {
    NodeId parent = appearance.parent();
    Step.Look before = look;
    look =
        new Step.Look(
            appearance.state(),
            parent == null ? null : parent.name(),
            appearance.tokens(),
            appearance.caption());
    return look.equals(before) ? null : look;
  }
}
