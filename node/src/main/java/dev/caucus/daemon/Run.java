package dev.caucus.daemon;

import dev.caucus.catalog.Catalog;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Fault;
import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.transport.Loop;
import dev.caucus.transport.Outage;
import dev.caucus.v1.Envelope;
import dev.caucus.v1.PrepareRequest;
import dev.caucus.v1.Reading;
import dev.caucus.v1.RunSpec;
import dev.caucus.wire.Graphs;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The life of one run at one process: linking to its neighbours, starting, and being left alone.
 */
final class Run {
  private static final Duration LINKING = Duration.ofSeconds(90);
  // A process that rejoins is not told who is paused, so it cannot wait for all.
  private static final Duration LINKING_TO_REJOIN = Duration.ofSeconds(1);
  // After this long unread, the orchestrator is taken to be gone.
  private static final Duration UNREAD = Duration.ofSeconds(30);

  private final RunSpec spec;
  private final Setup setup;
  private final NodeId self;
  private final Loop loop;
  private final Lane lane;
  private final RunHost host;
  private final Consumer<Run> whenUnread;
  private final Map<String, NodeId> processes = new HashMap<>();
  private final Set<String> unlinked = new LinkedHashSet<>();
  private final CompletableFuture<@Nullable Void> linked = new CompletableFuture<>();
  private Loop.@Nullable Alarm linkingAlarm;
  private Loop.@Nullable Alarm unreadAlarm;
  private boolean started;

  private Run(
      RunSpec spec,
      Setup setup,
      NodeId self,
      Loop loop,
      Lane lane,
      RunReporter reporter,
      Consumer<Run> whenUnread) {
    this.spec = spec;
    this.setup = setup;
    this.self = self;
    this.loop = loop;
    this.lane = lane;
    this.host = new RunHost(spec, setup, self, loop, lane, reporter);
    this.whenUnread = whenUnread;
    setup.processes().forEach(process -> processes.put(process.name(), process));
  }

  /** Returns null if the process of that name has no part in the run. */
  static @Nullable Run partOf(
      RunSpec spec,
      String name,
      Loop loop,
      Lane lane,
      Function<NodeId, RunReporter> reporters,
      Consumer<Run> whenUnread) {
    if (spec.getNodesCount() == 0) {
      return null;
    }
    Setup setup =
        Setup.of(
            algorithmOf(spec),
            Graphs.topology(spec.getNodesList(), spec.getGraph()),
            spec.getInitiatorsList(),
            spec.getSettingsMap());
    for (NodeId process : setup.processes()) {
      if (process.name().equals(name)) {
        return new Run(spec, setup, process, loop, lane, reporters.apply(process), whenUnread);
      }
    }
    return null;
  }

  private static Algorithm algorithmOf(RunSpec spec) {
    if (spec.getClassesCount() == 0) {
      return Catalog.named(spec.getAlgorithm());
    }
    Map<String, byte[]> classes = new HashMap<>();
    spec.getClassesMap().forEach((name, bytes) -> classes.put(name, bytes.toByteArray()));
    return Catalog.load(spec.getAlgorithm(), classes);
  }

  RunSpec spec() {
    return spec;
  }

  RunHost host() {
    return host;
  }

  /** An election that tolerates crashes keeps watching its leader after it has ended. */
  boolean goesOn() {
    return spec.getElection() && toleratesCrashes();
  }

  CompletableFuture<?> prepare(PrepareRequest request) {
    host.begin();
    if (request.getHeld()) {
      host.hold();
    }
    link(request.getAbsentList(), LINKING);
    return linked;
  }

  void rejoin() {
    started = true;
    host.restart();
    link(List.of(), LINKING_TO_REJOIN);
    var unused = linked.whenComplete((done, failure) -> host.release());
    expectReader();
  }

  /** Returns false if it had started before. */
  boolean start() {
    if (started) {
      return false;
    }
    started = true;
    expectReader();
    host.start();
    return true;
  }

  void input(String action) {
    if (!setup.algorithm().actions().contains(action)) {
      throw new InputException("%s has no action '%s'.".formatted(spec.getAlgorithm(), action));
    }
    host.input(action);
  }

  Reading.Builder read(long stepsRead) {
    if (unreadAlarm != null) {
      expectReader();
    }
    Reading.Builder reading = host.read(stepsRead);
    // A process that is linking after a restart will release itself, so it is not at rest.
    return started && !linked.isDone() ? reading.setHeld(false) : reading;
  }

  void receive(String from, Envelope envelope, boolean cut) {
    NodeId sender = processes.get(from);
    if (sender != null && cut) {
      host.lose(sender, envelope);
    } else if (sender != null) {
      host.receive(sender, envelope);
    }
  }

  void onLinkChanged(String name, @Nullable Outage outage) {
    NodeId peer = processes.get(name);
    if (peer != null && outage != null) {
      host.onOutage(peer, outage);
    }
    if (unlinked.contains(name) && (outage == null || outage.crashed())) {
      if (outage != null && !toleratesCrashes()) {
        failLinking(name);
      }
      unlinked.remove(name);
      checkLinked();
    }
  }

  void stopObserving() {
    cancel(unreadAlarm);
    unreadAlarm = null;
    host.stopObserving();
  }

  void stop() {
    cancel(unreadAlarm);
    cancel(linkingAlarm);
    host.stop();
    linked.completeExceptionally(new InputException("Another run has just begun; try again."));
  }

  /** Handshakes are slow, and would otherwise count against the algorithm's timeouts. */
  private void link(List<String> absent, Duration patience) {
    processes.keySet().forEach(lane.mesh()::retry);
    for (NodeId peer : partners()) {
      if (!lane.mesh().isUp(peer.name()) && !absent.contains(peer.name())) {
        unlinked.add(peer.name());
      }
    }
    linkingAlarm = loop.after(patience.toNanos(), () -> failLinking(unlinked.iterator().next()));
    checkLinked();
  }

  private List<NodeId> partners() {
    List<NodeId> neighbours = self.isHelper() ? setup.nodes() : setup.topology().neighbours(self);
    return setup.processes().stream()
        .filter(other -> !other.equals(self) && (other.isHelper() || neighbours.contains(other)))
        .toList();
  }

  private void checkLinked() {
    if (unlinked.isEmpty()) {
      cancel(linkingAlarm);
      linked.complete(null);
    }
  }

  private void failLinking(String peer) {
    Outage outage = lane.mesh().outage(peer);
    String reason = outage == null ? "it does not answer" : outage.reason();
    linked.completeExceptionally(
        new InputException("It cannot reach node %s: %s.".formatted(peer, reason)));
  }

  private void expectReader() {
    cancel(unreadAlarm);
    unreadAlarm = loop.after(UNREAD.toNanos(), () -> whenUnread.accept(this));
  }

  private boolean toleratesCrashes() {
    return setup.algorithm().tolerates().contains(Fault.CRASH);
  }

  private static void cancel(Loop.@Nullable Alarm alarm) {
    if (alarm != null) {
      alarm.cancel();
    }
  }
}
