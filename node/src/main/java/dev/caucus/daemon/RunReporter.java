package dev.caucus.daemon;

import dev.caucus.machine.Durations;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Noteworthy;
import dev.caucus.machine.Suspicion;
import dev.caucus.v1.Event;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the event log and the status what one process sees of a run. */
final class RunReporter {
  private final String algorithm;
  private final NodeId self;
  private final EventLog log;
  private final Consumer<String> leaderListener;
  private @Nullable NodeId suspect;
  private long suspectLastSeenNanos;

  /** The listener gets each leader's name, or an empty one. */
  RunReporter(String algorithm, NodeId self, EventLog log, Consumer<String> leaderListener) {
    this.algorithm = algorithm;
    this.self = self;
    this.log = log;
    this.leaderListener = leaderListener;
  }

  void onSuspicion(NodeId peer, Suspicion.Cause cause, long lastSignOfLifeNanos) {
    suspect = peer;
    suspectLastSeenNanos = lastSignOfLifeNanos;
    String accuser = self.isHelper() ? "The " + self : "Node " + self;
    log.add(
        EventLog.event(
            algorithm, "suspicion", accuser + " suspects " + peer + ": " + cause.reason() + "."));
  }

  void onLeader(@Nullable NodeId leader) {
    leaderListener.accept(leader == null ? "" : leader.name());
    if (self.equals(leader)) {
      log.add(election());
    }
    if (leader != null) {
      suspect = null;
    }
  }

  void onFailure(String sentence) {
    log.add(EventLog.event(algorithm, "run-failed", sentence));
  }

  void onNoteworthy(Noteworthy news) {
    log.add(EventLog.event(algorithm, news.kind(), news.sentence()));
  }

  private Event.Builder election() {
    String won = "Node " + self + " leads by " + algorithm;
    Event.Builder event = EventLog.event(algorithm, "election", won + ".").setLeader(self.name());
    if (suspect != null) {
      Duration gap = Duration.ofNanos(System.nanoTime() - suspectLastSeenNanos);
      String shown = Durations.format(gap.truncatedTo(ChronoUnit.MILLIS));
      event.setSentence(won + ", " + shown + " after the last sign of leader " + suspect + ".");
      event.setFailoverMicros(gap.toNanos() / 1000);
    }
    return event;
  }
}
