package dev.caucus.daemon;

import com.google.protobuf.ByteString;
import dev.caucus.machine.Driver;
import dev.caucus.machine.Failures;
import dev.caucus.machine.Fault;
import dev.caucus.machine.Host;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Machine;
import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Noteworthy;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Uncounted;
import dev.caucus.machine.Watch;
import dev.caucus.trace.Step;
import dev.caucus.transport.Loop;
import dev.caucus.transport.Mesh;
import dev.caucus.transport.Outage;
import dev.caucus.v1.Breakpoint;
import dev.caucus.v1.Envelope;
import dev.caucus.v1.Reading;
import dev.caucus.v1.RunSpec;
import dev.caucus.wire.RecordCodec;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Drives this process's machine in one run. It lives on the loop for runs. */
final class RunHost implements Host {
  private static final int MOST_WAITING_EVENTS = 100_000;

  private final long run;
  private final Setup setup;
  private final NodeId self;
  private final Loop loop;
  private final Lane lane;
  private final RunReporter reporter;
  private final boolean toleratesCrashes;
  private final RecordCodec codec;
  private final Ledger ledger;
  private final EventQueue events = new EventQueue(this::mayStep);
  private final Timers timers;
  private final Machine<?> machine;

  private @Nullable Recording recording;
  private @Nullable FailureDetector detector;
  private @Nullable Record saved;
  // Starts at random, so that a restarted process repeats none of its former ids.
  private long serial = ThreadLocalRandom.current().nextLong(1L << 54);
  private long nowNanos = System.nanoTime();
  private int sentToSelf;
  private boolean held;
  private boolean atBreakpoint;
  private boolean stopped;
  private String failure = "";

  RunHost(RunSpec spec, Setup setup, NodeId self, Loop loop, Lane lane, RunReporter reporter) {
    this.run = spec.getId();
    this.setup = setup;
    this.self = self;
    this.loop = loop;
    this.lane = lane;
    this.reporter = reporter;
    toleratesCrashes = setup.algorithm().tolerates().contains(Fault.CRASH);
    codec = new RecordCodec(setup.algorithm().messageType(), setup.processes());
    ledger = new Ledger(codec.types(), setup.processes().size());
    timers = new Timers(loop, events, this::fire);
    machine = setup.algorithm().newMachine(new Place(setup, self, this));
    if (spec.getRecording() != RunSpec.Recording.NOTHING) {
      recording = new Recording(spec.getRecording() == RunSpec.Recording.EVERYTHING);
    }
  }

  // What the orchestrator does

  void begin() {
    if (recording != null) {
      recording.endStep(machine, nowNanos, Step.Kind.INIT, 0, "");
    }
  }

  void start() {
    if (Driver.isStartPending(machine)) {
      submit(
          () -> {
            if (Driver.isStartPending(machine)) {
              step(Step.Kind.START, 0, "", () -> Driver.start(machine));
            }
          });
    }
  }

  /** In place of {@link #begin}, for a process that was away. It runs once it is released. */
  void restart() {
    hold();
    submit(() -> step(Step.Kind.RESTART, 0, "", () -> Driver.restart(machine)));
  }

  void input(String action) {
    start();
    submit(() -> step(Step.Kind.INPUT, 0, action, () -> Driver.input(machine, action)));
  }

  void hold() {
    held = true;
  }

  void add(Breakpoint breakpoint) {
    ledger.add(breakpoint);
    checkBreakpoints();
  }

  void release() {
    held = false;
    atBreakpoint = false;
    events.drain();
  }

  /** Leaves the machine to run on its own. */
  void stopObserving() {
    recording = null;
    ledger.clearBreakpoints();
    release();
  }

  void stop() {
    stopped = true;
    events.clear();
    timers.cancelAll();
    watch(null);
  }

  Reading.Builder read(long stepsRead) {
    Reading.Builder reading = Reading.newBuilder();
    if (recording != null) {
      recording.fill(reading, stepsRead);
    }
    ledger.fill(reading);
    Record output = timers.isEmpty() && failure.isEmpty() ? machine.output() : null;
    if (output != null) {
      Class<?> type = setup.algorithm().outputType().orElseThrow();
      reading.setOutput(new RecordCodec(type, setup.processes()).encode(output));
    }
    loop.execute(events::drain);
    return reading
        .setLeader(machine.leader() == null ? "" : machine.leader().name())
        .setBusy(!timers.isEmpty() || events.size() > 0)
        .setHeld(held)
        .setAtBreakpoint(atBreakpoint)
        .setWatching(detector == null ? "" : detector.peer().name())
        .setFailure(failure);
  }

  // What the network does

  void receive(NodeId from, Envelope envelope) {
    switch (envelope.getKind()) {
      case MESSAGE -> {
        ledger.onArrived(from, envelope);
        start();
        submit(() -> deliver(from, envelope));
      }
      case PING -> {
        Envelope.Kind answer =
            machine.isLeader() ? Envelope.Kind.PONG_LEADING : Envelope.Kind.PONG_NOT_LEADING;
        lane.send(from.name(), envelope.toBuilder().setKind(answer).build());
      }
      default -> {
        if (detector != null) {
          detector.onPong(from, envelope);
        }
      }
    }
  }

  /** The message came across a cut link. */
  void lose(NodeId from, Envelope envelope) {
    if (envelope.getKind() == Envelope.Kind.MESSAGE) {
      ledger.onArrived(from, envelope);
      onLoss(from, "a partition cuts it off");
    }
  }

  void onOutage(NodeId peer, Outage outage) {
    if (ledger.hasSentTo(peer)) {
      ledger.onOutage(peer);
      onLoss(peer, outage.reason());
    }
    if (detector != null) {
      detector.onOutage(peer.name(), outage);
    }
  }

  private void onLoss(NodeId peer, String reason) {
    if (!toleratesCrashes) {
      fail("Node %s lost node %s: %s.".formatted(self, peer, reason));
    }
  }

  // Steps

  private boolean mayStep() {
    return !held && !stopped && (recording == null || !recording.isFull());
  }

  private void submit(Runnable event) {
    if (events.size() > MOST_WAITING_EVENTS) {
      fail("Node %s has over %s events waiting.".formatted(self, MOST_WAITING_EVENTS));
    }
    if (!stopped) {
      events.execute(event);
    }
  }

  private void deliver(NodeId from, Envelope envelope) {
    try {
      Record message = codec.decode(envelope.getType(), envelope.getBody());
      ledger.onHandled(envelope);
      step(Step.Kind.RECEIVE, envelope.getId(), "", () -> Driver.deliver(machine, from, message));
    } catch (IOException e) {
      fail("Node %s cannot read a message from node %s: %s.".formatted(self, from, e.getMessage()));
    }
  }

  private void fire(Enum<?> timer) {
    step(Step.Kind.TIMER, 0, timer.name(), () -> Driver.fire(machine, timer));
  }

  private void suspect(long watchId, Suspicion.Cause cause) {
    FailureDetector accuser = detector;
    if (accuser == null || !accuser.isFor(watchId)) {
      return;
    }
    detector = null;
    reporter.onSuspicion(accuser.peer(), cause, accuser.lastSignOfLifeNanos());
    List<NodeId> crashed = setup.processes().stream().filter(this::hasCrashed).toList();
    Suspicion suspicion = new Suspicion(accuser.peer(), cause, crashed);
    step(Step.Kind.SUSPECT, 0, accuser.peer().name(), () -> Driver.suspect(machine, suspicion));
  }

  private boolean hasCrashed(NodeId process) {
    Outage outage = lane.mesh().outage(process.name());
    return outage != null && outage.crashed();
  }

  private void step(Step.Kind kind, long message, String detail, Runnable handler) {
    nowNanos = System.nanoTime();
    ledger.onStep(nowNanos);
    try {
      handler.run();
      if (recording != null) {
        recording.endStep(machine, nowNanos, kind, message, detail);
      }
    } catch (InputException e) {
      fail(String.valueOf(e.getMessage()));
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      fail(Failures.inHandler(self, e));
    }
    checkBreakpoints();
  }

  private void checkBreakpoints() {
    if (ledger.reachesBreakpoint()) {
      held = true;
      atBreakpoint = true;
    }
  }

  private void fail(String sentence) {
    if (!stopped) {
      failure = sentence;
      reporter.onFailure(sentence);
      stop();
    }
  }

  // What the machine does

  @Override
  public long nowNanos() {
    return nowNanos;
  }

  @Override
  public long randomId() {
    return ThreadLocalRandom.current().nextLong();
  }

  @Override
  public void send(NodeId to, Record message) {
    ByteString body = codec.encode(message);
    if (body.size() > Mesh.MAX_BODY_BYTES) {
      throw new InputException(
          "Node %s sent a %s of %s bytes, and the limit is %s; send it in parts."
              .formatted(
                  self, MessageTypes.name(message.getClass()), body.size(), Mesh.MAX_BODY_BYTES));
    }
    int type = codec.typeOf(message);
    long depth = ledger.onSent(type, !(message instanceof Uncounted));
    Envelope envelope = newEnvelope().setType(type).setBody(body).setDepth(depth).build();
    if (recording != null) {
      recording.recorder().sent(envelope.getId(), to, message);
    }
    if (to.equals(self)) {
      sendToSelf(envelope);
    } else if (lane.send(to.name(), envelope)) {
      ledger.onItsWay(to, envelope.getId());
    } else {
      Outage outage = lane.mesh().outage(to.name());
      onLoss(to, outage == null ? "a partition cuts it off" : outage.reason());
    }
  }

  // As a task of its own, so that a machine that keeps talking to itself can still be stopped.
  private void sendToSelf(Envelope envelope) {
    if (++sentToSelf > MOST_WAITING_EVENTS) {
      throw new InputException("Node %s floods itself with messages.".formatted(self));
    }
    ledger.onItsWay(self, envelope.getId());
    loop.execute(
        () -> {
          sentToSelf--;
          receive(self, envelope);
        });
  }

  private Envelope.Builder newEnvelope() {
    return Envelope.newBuilder()
        .setRun(run)
        .setId(++serial * setup.processes().size() + self.index());
  }

  @Override
  public void setTimer(Enum<?> timer, long delayNanos) {
    timers.set(timer, delayNanos);
  }

  @Override
  public void cancelTimer(Enum<?> timer) {
    timers.cancel(timer);
  }

  @Override
  public void watch(@Nullable Watch watch) {
    if (detector != null) {
      detector.cancel();
      detector = null;
    }
    if (watch != null && !stopped) {
      Envelope ping = newEnvelope().setKind(Envelope.Kind.PING).build();
      detector =
          new FailureDetector(
              watch,
              ping,
              setup.get(Parameter.SUSPECT_AFTER),
              loop,
              lane,
              cause -> submit(() -> suspect(ping.getId(), cause)));
    }
  }

  /** A run keeps nothing on disk: a process that restarts rejoins it blank. */
  @Override
  public void save(Record state) {
    saved = state;
  }

  @Override
  public <T extends Record> @Nullable T saved(Class<T> type) {
    return type.cast(saved);
  }

  @Override
  public void announce(Record announcement) {
    if (recording != null) {
      recording.recorder().announced(announcement);
    }
    if (announcement instanceof Noteworthy noteworthy) {
      reporter.onNoteworthy(noteworthy);
    }
  }

  @Override
  public void leaderChanged(@Nullable NodeId leader) {
    reporter.onLeader(leader);
  }

  @Override
  public void rule(String name) {
    if (recording != null) {
      recording.recorder().rule(name);
    }
  }
}
