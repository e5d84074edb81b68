package dev.caucus.check;

import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts what a search has reached, reports its progress, and tells it when to give up. */
final class Tally {
  private static final long REPORT_EVERY_NANOS = 1_000_000_000;
  private static final int STATES_BETWEEN_LOOKS = 256;

  // The serial collector keeps long-lived objects in two thirds of the heap.
  private static final double USABLE_HEAP = 0.6;

  private final CheckOptions options;
  private final int maxStates;
  private final long maxMemoryBytes;
  private final long startNanos = System.nanoTime();
  private final Set<NodeId> leaders = new TreeSet<>();
  private final Set<String> announcements = new TreeSet<>();
  private long reportedNanos = startNanos;
  private long collectAboveBytes;
  private long states;
  private long transitions;
  private long endings;
  private int depth;

  Tally(CheckOptions options, int defaultMaxStates) {
    this.options = options;
    this.maxStates = options.maxStates == null ? defaultMaxStates : options.maxStates;
    this.maxMemoryBytes =
        Math.min(options.maxMemoryBytes, (long) (Runtime.getRuntime().maxMemory() * USABLE_HEAP));
    this.collectAboveBytes = maxMemoryBytes;
  }

  void handled(HostedProcess process) {
    if (process.isLeader()) {
      leaders.add(process.self());
    }
    for (Record announcement : process.announced()) {
      announcements.add(MessageTypes.name(announcement.getClass()));
    }
  }

  void countTransition() {
    transitions++;
  }

  void countEnding() {
    endings++;
  }

  void reachedDepth(int reached) {
    depth = reached;
  }

  /** Counts a new state, unless a limit forbids it, which is then returned. */
  CheckResult.@Nullable Stop admitState() {
    if (states == maxStates) {
      return CheckResult.Stop.STATE_LIMIT;
    }
    if (++states % STATES_BETWEEN_LOOKS != 0) {
      return null;
    }
    if (System.nanoTime() - reportedNanos > REPORT_EVERY_NANOS) {
      reportedNanos = System.nanoTime();
      options.listener.accept(progress());
    }
    return isMemoryFull() ? CheckResult.Stop.MEMORY_LIMIT : null;
  }

  // Only a collection tells garbage from states. The slack keeps collections few near the limit.
  private boolean isMemoryFull() {
    if (usedBytes() <= collectAboveBytes) {
      return false;
    }
    System.gc();
    long live = usedBytes();
    collectAboveBytes = Math.max(maxMemoryBytes, live + maxMemoryBytes / 2);
    return live > maxMemoryBytes * 0.9;
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private Progress progress() {
    return new Progress(
        states, transitions, endings, depth, Duration.ofNanos(System.nanoTime() - startNanos));
  }

  CheckResult result(CheckResult.Stop stop, @Nullable Violation violation, List<String> checked) {
    Set<String> names =
        leaders.stream().map(NodeId::name).collect(Collectors.toCollection(LinkedHashSet::new));
    return new CheckResult(stop, violation, progress(), checked, names, announcements);
  }
}
