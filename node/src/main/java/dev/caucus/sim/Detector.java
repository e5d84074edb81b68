package dev.caucus.sim;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Suspicion.Cause;
import dev.caucus.machine.Watch;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The failure detector of every process. It sends nothing: it looks at the watched peer whenever
 * that may have changed, and reports after the time that a real detector would take.
 */
final class Detector {
  private static final int QUESTIONS_PER_TIMEOUT = 4;

  private final Engine engine;
  private final Map<NodeId, Vigil> byWatcher = new HashMap<>();
  private final Map<NodeId, Set<Vigil>> byPeer = new LinkedHashMap<>();

  private static final class Vigil {
    final SimProcess watcher;
    final Watch watch;
    @Nullable Cause cause;
    @Nullable Alarm verdict;

    Vigil(SimProcess watcher, Watch watch) {
      this.watcher = watcher;
      this.watch = watch;
    }

    void cancelVerdict() {
      if (verdict != null) {
        verdict.cancel();
      }
    }
  }

  Detector(Engine engine) {
    this.engine = engine;
  }

  void watch(SimProcess watcher, @Nullable Watch watch) {
    Vigil old = byWatcher.remove(watcher.id());
    if (old != null) {
      old.cancelVerdict();
      vigilsOn(old.watch.peer()).remove(old);
    }
    if (watch != null) {
      Vigil vigil = new Vigil(watcher, watch);
      byWatcher.put(watcher.id(), vigil);
      vigilsOn(watch.peer()).add(vigil);
      reconsider(vigil);
    }
  }

  void reconsiderPeer(NodeId peer) {
    if (!byPeer.isEmpty()) {
      byPeer.getOrDefault(peer, Set.of()).forEach(this::reconsider);
    }
  }

  void reconsiderAll() {
    byPeer.values().forEach(vigils -> vigils.forEach(this::reconsider));
  }

  /** Does nothing if the process watches nobody. */
  void suspectFalsely(SimProcess watcher) {
    Vigil vigil = byWatcher.get(watcher.id());
    if (vigil != null) {
      suspect(vigil, Cause.SILENT);
    }
  }

  private Set<Vigil> vigilsOn(NodeId peer) {
    return byPeer.computeIfAbsent(peer, unused -> new LinkedHashSet<>());
  }

  private void reconsider(Vigil vigil) {
    Cause cause = complaint(vigil);
    // A connection that has closed stays closed, however soon the peer is back.
    if (cause == vigil.cause || vigil.cause == Cause.CLOSED) {
      return;
    }
    vigil.cancelVerdict();
    vigil.cause = cause;
    if (cause != null) {
      Alarm verdict = new Alarm(vigil.watcher, () -> suspect(vigil, cause));
      vigil.verdict = verdict;
      engine.queue.add(engine.nowNanos() + delayNanos(cause), verdict);
    }
  }

  private @Nullable Cause complaint(Vigil vigil) {
    NodeId watcher = vigil.watcher.id();
    SimProcess peer = engine.process(vigil.watch.peer());
    if (engine.network.isCut(watcher, peer.id()) || engine.network.isCut(peer.id(), watcher)) {
      return Cause.SILENT;
    }
    if (!peer.isUp()) {
      return Cause.CLOSED;
    }
    if (peer.isPaused()) {
      return Cause.SILENT;
    }
    boolean mustLead = vigil.watch.question() == Watch.Question.LEADING;
    return mustLead && !peer.machine().isLeader() ? Cause.NOT_LEADING : null;
  }

  private long delayNanos(Cause cause) {
    long timeout = engine.setup().get(Parameter.SUSPECT_AFTER).toNanos();
    return engine.channels.longestLatencyNanos()
        + engine.jitterNanos()
        + switch (cause) {
          case CLOSED -> 0;
          case NOT_LEADING -> timeout / QUESTIONS_PER_TIMEOUT;
          case SILENT -> timeout;
        };
  }

  private void suspect(Vigil vigil, Cause cause) {
    watch(vigil.watcher, null);
    vigil.watcher.onSuspicion(new Suspicion(vigil.watch.peer(), cause, List.copyOf(engine.down)));
  }
}
