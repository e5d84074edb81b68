package dev.caucus.scenario;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Report;
import dev.caucus.trace.RunSummary;
import dev.caucus.trace.Step;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Where one run of a scenario is played. The run starts when it is first asked to move. */
public interface Stage extends AutoCloseable {
  /** Makes the stage for a run. The reader gets every step, with variables. */
  interface Factory {
    Stage open(Scenario.Run run, Consumer<Step> reader);
  }

  /** Takes any action but {@link Action.OnLeader}. */
  void perform(Action action);

  /** Lets the run go on until nothing more happens. */
  void settle();

  void waitFor(Duration span);

  /** Warns of the trigger that comes next, for a stage on which time does not stand still. */
  default void lookOutFor(Trigger trigger) {}

  /**
   * Lets the run go on until the trigger, and calls back before that process takes another step.
   *
   * @return false if the run settled without it
   */
  boolean when(Trigger trigger, Runnable reaction);

  boolean isUp(NodeId process);

  List<Report> reports();

  Map<String, Long> messages();

  RunSummary finish();

  @Override
  default void close() {}
}
