package dev.caucus.scenario;

import dev.caucus.machine.NodeId;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.ValueText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows the processes' variables through the steps of a run, on whichever host it runs. */
public final class Observer implements Consumer<Step> {
  private final Map<String, Map<String, @Nullable Object>> variables = new HashMap<>();
  private final Map<String, Map<Variable, List<String>>> histories = new HashMap<>();

  /** Keeps only the histories that the run will ask for. */
  Observer(Scenario.Run run) {
    for (Statement.Expect expect : run.statements(Statement.Expect.class).toList()) {
      if (expect.expectation() instanceof Expectation.Went went) {
        historiesOf(went.process().name()).put(went.variable(), new ArrayList<>());
      }
    }
  }

  @Override
  public void accept(Step step) {
    if (step.changes().isEmpty()) {
      return;
    }
    Map<String, @Nullable Object> own = variablesOf(step.node());
    own.putAll(step.changes());
    historiesOf(step.node())
        .forEach(
            (variable, history) -> {
              String value = ValueText.of(variable.in(own));
              if (history.isEmpty() || !history.getLast().equals(value)) {
                history.add(value);
              }
            });
  }

  boolean has(NodeId process, Variable variable) {
    return variablesOf(process.name()).containsKey(variable.name());
  }

  String value(NodeId process, Variable variable) {
    Map<String, @Nullable Object> own = variablesOf(process.name());
    variable.requireAmong(own, "Process " + process);
    return ValueText.of(variable.in(own));
  }

  /** Without the value that the variable began with. */
  List<String> history(NodeId process, Variable variable) {
    variable.requireAmong(variablesOf(process.name()), "Process " + process);
    return historiesOf(process.name()).getOrDefault(variable, List.of()).stream().skip(1).toList();
  }

  private Map<String, @Nullable Object> variablesOf(String process) {
    return variables.computeIfAbsent(process, unused -> new LinkedHashMap<>());
  }

  private Map<Variable, List<String>> historiesOf(String process) {
    return histories.computeIfAbsent(process, unused -> new HashMap<>());
  }
}
