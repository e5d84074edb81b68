package dev.caucus.machine;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Judges one run of a {@link Monitored} algorithm against true time, which no machine can see. */
public interface Monitor {
  /** Called when the announcement has passed its machine's save barrier. */
  void announced(NodeId process, Record announcement);

  /** Called after each step of a machine, whose effects may still be waiting for a save. */
  default void stepped(Machine<?> machine) {}

  default void crashed(NodeId process) {}

  default void restarted(NodeId process, boolean blank) {}

  /** The faults are over. Only progress from now on counts. */
  void demandProgress();

  /** The progress that is still missing, such as "a stable leader". Asked after every step. */
  Optional<String> awaited();

  /** Whether the algorithm's promises would still hold if this process lost its disk now. */
  default boolean survivesDiskLoss(NodeId process) {
    return false;
  }

  /** Whether progress is promised even if these processes never come back. */
  default boolean progressesWithout(Set<NodeId> down) {
    return false;
  }

  /** The result of a run that was safe and made progress. */
  default Outcome conclude(List<Report> reports) {
    return Outcome.OK;
  }

  /** The run that a monitor watches. */
  interface Run extends Invariant.World {
    /** True time since the run began. */
    long nowNanos();

    /** When the clock of the process, in its present life, first shows the value. */
    long trueTimeOf(NodeId process, long clockValue);

    /** Ends the run as a failure. */
    void fail(String sentence);
  }
}
