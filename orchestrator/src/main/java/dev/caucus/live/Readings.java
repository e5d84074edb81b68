package dev.caucus.live;

import dev.caucus.console.Failure;
import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Uncounted;
import dev.caucus.v1.Reading;
import dev.caucus.wire.RecordCodec;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The latest reading of each process, and what the readings together say of the run. */
final class Readings {
  private final Setup setup;
  private final @Nullable Reading[] present;
  // What a process sent before it crashed still counts.
  private final Map<Long, Reading> byBoot = new LinkedHashMap<>();
  private long changes;

  Readings(Setup setup) {
    this.setup = setup;
    present = new Reading[setup.processes().size()];
  }

  void put(NodeId process, Reading reading) {
    Reading before = present[process.index()];
    if (before == null
        || before.getSteps() != reading.getSteps()
        || before.getBoot() != reading.getBoot()) {
      changes++;
    }
    present[process.index()] = reading;
    byBoot.put(reading.getBoot(), reading);
  }

  void remove(NodeId process) {
    present[process.index()] = null;
    changes++;
  }

  /** Whether this incarnation of its process has been read before. */
  boolean knowsBoot(Reading reading) {
    return byBoot.containsKey(reading.getBoot());
  }

  Optional<Reading> of(NodeId process) {
    return Optional.ofNullable(present[process.index()]);
  }

  /** Stays the same between two rounds of readings only if no process took a step. */
  long changes() {
    return changes;
  }

  /** No timer is set, no message is in flight, and no suspicion is on its way. */
  boolean isQuiet() {
    for (int from = 0; from < present.length; from++) {
      Reading sender = present[from];
      if (sender != null && (isStirring(sender) || !channelsAreEmpty(from, sender))) {
        return false;
      }
    }
    return true;
  }

  private boolean isStirring(Reading reading) {
    boolean watchesTheDead =
        !reading.getWatching().isEmpty() && of(setup.node(reading.getWatching())).isEmpty();
    return reading.getMoreRecorded()
        || (!reading.getHeld() && (reading.getBusy() || watchesTheDead));
  }

  private boolean channelsAreEmpty(int from, Reading sender) {
    for (int to = 0; to < present.length; to++) {
      Reading receiver = present[to];
      long last = sender.getLastSentTo(to);
      if (receiver != null && last != 0 && last != receiver.getLastReceivedFrom(from)) {
        return false;
      }
    }
    return true;
  }

  List<Report> reports() {
    List<Report> reports = new ArrayList<>();
    for (NodeId process : setup.processes()) {
      of(process).ifPresent(reading -> reports.add(report(process, reading)));
    }
    return reports;
  }

  private Report report(NodeId process, Reading reading) {
    NodeId leader = reading.getLeader().isEmpty() ? null : setup.node(reading.getLeader());
    if (!reading.hasOutput()) {
      return new Report(process, leader, null);
    }
    try {
      RecordCodec codec =
          new RecordCodec(setup.algorithm().outputType().orElseThrow(), setup.processes());
      return new Report(process, leader, codec.decode(0, reading.getOutput()));
    } catch (IOException e) {
      throw new Failure(
          "The result of node "
              + process
              + " cannot be read; run one version of Caucus everywhere.",
          e);
    }
  }

  Map<String, Long> messages() {
    Map<String, Long> counts = new LinkedHashMap<>();
    List<Class<?>> types = MessageTypes.under(setup.algorithm().messageType());
    for (int type = 0; type < types.size(); type++) {
      for (Reading reading : byBoot.values()) {
        if (reading.getSentByType(type) > 0 && !Uncounted.class.isAssignableFrom(types.get(type))) {
          counts.merge(MessageTypes.name(types.get(type)), reading.getSentByType(type), Long::sum);
        }
      }
    }
    return counts;
  }

  long causalDepth() {
    return byBoot.values().stream().mapToLong(Reading::getCausalDepth).max().orElse(0);
  }

  /** The longest that any process was active: each is timed by one clock, and polling adds none. */
  Duration elapsed() {
    return Duration.ofNanos(
        byBoot.values().stream().mapToLong(Reading::getActiveNanos).max().orElse(0));
  }
}
