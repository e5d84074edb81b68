package dev.caucus.daemon;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Suspicion.Cause;
import dev.caucus.machine.Watch;
import dev.caucus.transport.Loop;
import dev.caucus.transport.Outage;
import dev.caucus.v1.Envelope;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps putting one watch's question to its peer, until it is cancelled or has a verdict. */
final class FailureDetector {
  // Unanswered pings are counted, and not time, so that a pause of our own accuses nobody.
  private static final int PINGS_BEFORE_SUSPICION = 5;

  private final Watch watch;
  private final Envelope ping;
  private final long periodNanos;
  private final Loop loop;
  private final Lane lane;
  private final Consumer<Cause> verdict;
  private Loop.@Nullable Alarm alarm;
  private int unanswered;
  private long lastSignOfLifeNanos = System.nanoTime();

  /** The ping's id must be new, so that answers to an earlier watch are told apart. */
  FailureDetector(
      Watch watch,
      Envelope ping,
      Duration patience,
      Loop loop,
      Lane lane,
      Consumer<Cause> verdict) {
    this.watch = watch;
    this.ping = ping;
    this.periodNanos = patience.toNanos() / PINGS_BEFORE_SUSPICION;
    this.loop = loop;
    this.lane = lane;
    this.verdict = verdict;
    alarm = loop.after(0, this::tick);
  }

  NodeId peer() {
    return watch.peer();
  }

  boolean isFor(long pingId) {
    return ping.getId() == pingId;
  }

  long lastSignOfLifeNanos() {
    return lastSignOfLifeNanos;
  }

  void cancel() {
    if (alarm != null) {
      alarm.cancel();
      alarm = null;
    }
  }

  void onPong(NodeId from, Envelope pong) {
    if (!from.equals(peer()) || !isFor(pong.getId())) {
      return;
    }
    unanswered = 0;
    lastSignOfLifeNanos = System.nanoTime();
    if (watch.question() == Watch.Question.LEADING
        && pong.getKind() != Envelope.Kind.PONG_LEADING) {
      decide(Cause.NOT_LEADING);
    }
  }

  void onOutage(String name, Outage outage) {
    if (outage.crashed() && name.equals(peer().name())) {
      lastSignOfLifeNanos = System.nanoTime();
      decide(Cause.CLOSED);
    }
  }

  private void tick() {
    Outage outage = lane.mesh().outage(peer().name());
    if (outage != null && outage.crashed()) {
      decide(Cause.CLOSED);
    } else if (unanswered++ == PINGS_BEFORE_SUSPICION) {
      decide(Cause.SILENT);
    } else {
      alarm = loop.after(periodNanos, this::tick);
      lane.send(peer().name(), ping);
    }
  }

  private void decide(Cause cause) {
    if (alarm != null) {
      cancel();
      verdict.accept(cause);
    }
  }
}
