package dev.caucus.trace;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import java.util.List;
import java.util.function.Consumer;

/** An algorithm whose result depends on what happened before what, not only on the final state. */
public interface JudgedByHistory extends Algorithm {
  /** The simulator and live runs ask this for the outcome, in place of {@link #conclude}. */
  Historian newHistorian(Setup setup);

  /** Takes every step of one run in causal order. The steps may lack variables and fields. */
  interface Historian extends Consumer<Step> {
    Outcome conclude(List<Report> reports);
  }
}
