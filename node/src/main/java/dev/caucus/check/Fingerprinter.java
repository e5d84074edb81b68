package dev.caucus.check;

import dev.caucus.machine.NodeId;
import java.util.HashMap;
import java.util.Map;

/** Hashes the states of one timed run, freezing again only what a step can have changed. */
final class Fingerprinter {
  private final Freezer freezer;
  private final TimedRun run;
  private final long[] processes;
  private final Map<Long, Long> messagesById = new HashMap<>();
  private int movesSeen;

  Fingerprinter(Freezer freezer, TimedRun run) {
    this.freezer = freezer;
    this.run = run;
    this.processes = new long[run.execution().setup().processes().size()];
    this.movesSeen = run.schedule().size();
    run.execution().setup().processes().forEach(this::refresh);
  }

  long ofCurrentState() {
    while (movesSeen < run.schedule().size()) {
      refresh(run.schedule().get(movesSeen++).process());
    }
    long hash = run.freezeFaults(freezer).fingerprint();
    for (long process : processes) {
      hash = Hashing.combine(hash, process);
    }
    // A sum, since the order in which different channels were filled is no part of the state.
    for (Execution.Message message : run.execution().inFlight()) {
      hash +=
          messagesById.computeIfAbsent(
              message.id(),
              id -> freezer.freeze(message.from(), message.to(), message.content()).fingerprint());
    }
    return hash;
  }

  private void refresh(NodeId process) {
    processes[process.index()] = run.execution().process(process).freeze(freezer).fingerprint();
  }
}
