package dev.caucus.machine;

import java.time.Duration;

/** An algorithm that reads clocks and never goes quiet, so a {@link Monitor} judges its runs. */
public interface Monitored extends Algorithm {
  Monitor newMonitor(Monitor.Run run);

  /** The span that the algorithm's timing turns on, such as its lease. Faults are spaced by it. */
  Duration timeScale(Setup setup);

  /** How long progress may take once the faults are over. */
  default Duration patience(Setup setup) {
    return timeScale(setup).multipliedBy(30);
  }

  @Override
  default Timing timing() {
    return Timing.CLOCKS;
  }
}
