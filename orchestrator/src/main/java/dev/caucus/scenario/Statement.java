package dev.caucus.scenario;

import dev.caucus.machine.NodeId;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one line of a scenario says. */
public sealed interface Statement {
  /** Whether the run may move on before the statement is done. */
  default boolean letsTimePass() {
    return switch (this) {
      case Begin begin -> false;
      case Say say -> false;
      case Explain explain -> false;
      case Act act -> act.trigger() != null;
      default -> true;
    };
  }

  /** The {@code run} line itself. */
  record Begin() implements Statement {}

  record Say(String text) implements Statement {}

  /** From here on, the transcript has the steps of these processes. */
  record Explain(List<NodeId> processes) implements Statement {}

  record Show(List<Variable> variables) implements Statement {}

  record Settle() implements Statement {}

  record Wait(Duration span) implements Statement {}

  record WaitUntil(Trigger trigger) implements Statement {}

  /** With a trigger, the run goes on until that happens, and the action follows at once. */
  record Act(Action action, @Nullable Trigger trigger) implements Statement {}

  record Expect(Expectation expectation) implements Statement {}
}
