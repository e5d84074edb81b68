package dev.caucus.daemon;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.transport.Dialer;
import dev.caucus.transport.Loop;
import dev.caucus.transport.Outage;
import dev.caucus.v1.ElectionStatus;
import dev.caucus.v1.Envelope;
import dev.caucus.v1.Frame;
import dev.caucus.v1.Hello;
import dev.caucus.v1.NudgeRequest;
import dev.caucus.v1.PrepareRequest;
import dev.caucus.v1.ReadRequest;
import dev.caucus.v1.Reading;
import dev.caucus.v1.RunSpec;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The runs that this process takes part in: the latest election, and the latest other run. They
 * have a loop and links of their own, so that they never disturb the cluster's service.
 */
final class Runs {
  private final Self self;
  private final Loop loop;
  private final Lane lane;
  private final EventLog log;
  private final boolean acceptsCode;
  private final Runnable statusListener;
  private final List<Run> active = new ArrayList<>();
  private volatile ElectionStatus election = ElectionStatus.getDefaultInstance();
  private volatile long latestId;

  Runs(Self self, Dialer dialer, EventLog log, boolean acceptsCode, Runnable statusListener) {
    this.self = self;
    this.loop = dialer.loop();
    this.lane = new Lane(self, Hello.Lane.RUNS, dialer, this::onLinkChanged);
    this.log = log;
    this.acceptsCode = acceptsCode;
    this.statusListener = statusListener;
  }

  // For any thread

  Loop loop() {
    return loop;
  }

  ElectionStatus election() {
    return election;
  }

  long latestId() {
    return latestId;
  }

  // For the loop

  Lane lane() {
    return lane;
  }

  CompletableFuture<?> prepare(PrepareRequest request) {
    RunSpec spec = request.getSpec();
    if (self.isBlank()) {
      throw new InputException("It is blank; give it its place with `caucus init`.");
    }
    if (spec.getId() <= latestId) {
      throw new InputException("Another run has just begun; try again.");
    }
    Run run = replaceWith(spec);
    if (run != null) {
      return run.prepare(request);
    }
    if (spec.getNodesCount() == 0) {
      advertise(spec, false);
    }
    return CompletableFuture.completedFuture(null);
  }

  void nudge(NudgeRequest request) {
    Run run = require(request.getRun());
    switch (request.getNudgeCase()) {
      case START -> start(run);
      case ACTION -> run.input(request.getAction());
      case RELEASE -> run.host().release();
      case BREAKPOINT -> run.host().add(request.getBreakpoint());
      case FINISH -> finish(run);
      case ABANDON -> abandon(run);
      case NUDGE_NOT_SET -> throw new InputException("The request asks for nothing.");
    }
  }

  Reading read(ReadRequest request) {
    return require(request.getRun()).read(request.getStepsRead()).setBoot(self.boot()).build();
  }

  /** A peer knows of an election that this process may have missed. */
  void hearOf(RunSpec spec) {
    Run known = find(spec.getId());
    if (known != null && spec.getNodesCount() > 0) {
      start(known);
    } else if (spec.getId() > election.getRun() && spec.getElection()) {
      rejoin(spec);
    } else if (known == null && spec.getId() == election.getRun()) {
      // This process has no part in it, but may be the first to reach one that has.
      self.advertise(spec);
    }
  }

  void receive(String from, Frame frame) {
    boolean cut = self.isDeafTo(from);
    for (Envelope envelope : frame.getEnvelopesList()) {
      Run run = find(envelope.getRun());
      if (run != null) {
        run.receive(from, envelope, cut);
      }
    }
  }

  void close() {
    active.forEach(Run::stop);
    lane.mesh().close();
  }

  private void rejoin(RunSpec spec) {
    try {
      Run run = replaceWith(spec);
      self.advertise(spec);
      if (run != null) {
        run.rejoin();
      }
    } catch (InputException e) {
      log.log("Cannot rejoin " + spec.getAlgorithm() + ": " + e.getMessage());
    }
  }

  /** Returns null if this process has no part in the new run. */
  private @Nullable Run replaceWith(RunSpec spec) {
    if (spec.getClassesCount() > 0 && !acceptsCode) {
      throw new InputException(
          "It runs no algorithm of yours, because it was started without --allow-faults.");
    }
    Function<NodeId, RunReporter> reporters =
        process -> new RunReporter(spec.getAlgorithm(), process, log, name -> onLeader(spec, name));
    Run run = Run.partOf(spec, self.name(), loop, lane, reporters, this::finish);
    List.copyOf(active).stream()
        .filter(earlier -> earlier.spec().getElection() == spec.getElection())
        .forEach(this::end);
    latestId = Math.max(latestId, spec.getId());
    if (spec.getElection()) {
      show(ElectionStatus.newBuilder().setRun(spec.getId()).setAlgorithm(spec.getAlgorithm()));
    }
    if (run != null) {
      active.add(run);
    }
    return run;
  }

  private void start(Run run) {
    if (run.start()) {
      advertise(run.spec(), run.goesOn());
    }
  }

  private void finish(Run run) {
    if (run.goesOn()) {
      run.stopObserving();
      advertise(run.spec().toBuilder().clearRecording().build(), true);
    } else {
      end(run);
    }
  }

  /** A failed election elects nobody, so the cluster's own counts again. */
  private void abandon(Run run) {
    end(run);
    if (run.spec().getElection()) {
      RunSpec none = run.spec().toBuilder().setAlgorithm(Service.ELECTION).build();
      show(ElectionStatus.newBuilder().setRun(none.getId()).setAlgorithm(Service.ELECTION));
      advertise(none, false);
    }
  }

  private void end(Run run) {
    run.stop();
    active.remove(run);
  }

  /** Of an election that nobody can join, peers need only know that it ended the one before. */
  private void advertise(RunSpec spec, boolean joinable) {
    if (joinable) {
      self.advertise(spec);
      lane.mesh().spreadNews();
    } else if (spec.getElection()) {
      self.advertise(
          RunSpec.newBuilder()
              .setId(spec.getId())
              .setAlgorithm(spec.getAlgorithm())
              .setElection(true)
              .build());
    }
  }

  private void onLeader(RunSpec spec, String leader) {
    if (spec.getId() == election.getRun()) {
      show(election.toBuilder().setLeader(leader));
    }
  }

  private void show(ElectionStatus.Builder status) {
    election = status.build();
    statusListener.run();
  }

  private void onLinkChanged(String peer, @Nullable Outage outage) {
    List.copyOf(active).forEach(run -> run.onLinkChanged(peer, outage));
  }

  private @Nullable Run find(long id) {
    for (Run run : active) {
      if (run.spec().getId() == id) {
        return run;
      }
    }
    return null;
  }

  private Run require(long id) {
    Run run = find(id);
    if (run == null) {
      String reason = latestId > id ? "a later run has replaced this one" : "it has restarted";
      throw Status.NOT_FOUND.withDescription(reason).asRuntimeException();
    }
    return run;
  }
}
