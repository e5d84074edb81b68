package dev.caucus.algorithms;

import dev.caucus.machine.Election;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import java.util.Collections;
import java.util.List;

/** An election whose winner is known beforehand, so that agreeing on another is a failure. */
interface ElectsHighest extends Election {
  /** Those of which the highest must win. */
  List<NodeId> contenders(Setup setup, List<Report> reports);

  @Override
  default Outcome conclude(Setup setup, List<Report> reports) {
    Outcome agreement = Election.super.conclude(setup, reports);
    if (!agreement.ok()) {
      return agreement;
    }
    NodeId elected = reports.getFirst().leader();
    NodeId highest = Collections.max(contenders(setup, reports));
    return highest.equals(elected)
        ? agreement
        : Outcome.failed("The nodes elected %s, but %s should win.".formatted(elected, highest));
  }
}
