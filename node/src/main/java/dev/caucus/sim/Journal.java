package dev.caucus.sim;

import dev.caucus.trace.Step;
import dev.caucus.trace.StepRecorder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands the steps of a run, in causal order, to those who want them. */
final class Journal {
  private final List<Consumer<Step>> readers;
  private final boolean withVariables;
  private final List<Step> steps = new ArrayList<>();
  // A message can be lost while its sender's step is still open, and must be sent first.
  private final List<Step> faults = new ArrayList<>();

  Journal(List<Consumer<Step>> readers, boolean withVariables) {
    this.readers = readers;
    this.withVariables = withVariables;
  }

  boolean isRead() {
    return !readers.isEmpty();
  }

  @Nullable StepRecorder newRecorder() {
    return isRead() ? new StepRecorder(withVariables) : null;
  }

  void step(Step step) {
    steps.add(step);
    steps.addAll(faults);
    faults.clear();
  }

  void fault(Step step) {
    faults.add(step);
  }

  /** Call outside any handler, so that a reader's failure is not blamed on a machine. */
  void flush() {
    steps.addAll(faults);
    faults.clear();
    steps.forEach(step -> readers.forEach(reader -> reader.accept(step)));
    steps.clear();
  }
}
