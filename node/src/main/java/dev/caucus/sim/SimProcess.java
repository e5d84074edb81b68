package dev.caucus.sim;

import dev.caucus.machine.Driver;
import dev.caucus.machine.Host;
import dev.caucus.machine.Machine;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Watch;
import dev.caucus.trace.Step;
import dev.caucus.trace.StepRecorder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One simulated process: the host of its machine, and the handle by which a script disturbs it. A
 * fault that does not apply, such as pausing a process that is down, does nothing.
 */
public final class SimProcess implements Host {
  private enum State {
    RUNNING,
    HELD,
    PAUSED,
    DOWN
  }

  private final Engine engine;
  private final NodeId id;
  private final int index;
  private State state = State.RUNNING;
  private int life;
  private int depth;
  private long lastMessageBeforeBoot;
  private @Nullable Machine<?> machine;
  // Made on demand, because a run may have millions of processes that need none of them.
  private @Nullable Clock clock;
  private @Nullable Disk disk;
  private @Nullable StepRecorder recorder;
  private @Nullable List<Event> backlog;

  SimProcess(Engine engine, NodeId id) {
    this.engine = engine;
    this.id = id;
    index = id.index();
  }

  // What a script can see

  public NodeId id() {
    return id;
  }

  /** For a process that is down, the machine as the crash left it. */
  public Machine<?> machine() {
    return Objects.requireNonNull(machine);
  }

  public <T> T machine(Class<T> type) {
    return type.cast(machine());
  }

  public boolean isUp() {
    return state != State.DOWN;
  }

  public boolean isPaused() {
    return state == State.PAUSED;
  }

  public boolean isSaving() {
    return disk != null && disk.isSaving();
  }

  // What a script can do

  /** The seed decides whether an unfinished save is kept. */
  public void crash() {
    crash(isSaving() && engine.random.nextBoolean());
  }

  public void crash(boolean keepUnfinishedSave) {
    if (!isUp()) {
      return;
    }
    life++;
    engine.detector.watch(this, null);
    change(State.DOWN, Step.Kind.CRASH, isSaving() ? "inside a save" : "");
    if (disk != null) {
      disk.crash(keepUnfinishedSave);
    }
    takeBacklog().forEach(Event::miss);
    engine.crashed(id);
  }

  public void restart() {
    reboot(false);
  }

  /** Restarts with nothing saved. */
  public void restartBlank() {
    reboot(true);
  }

  /** Its events wait, its clock runs on, and those who watch it come to suspect it. */
  public void pause() {
    if (state == State.RUNNING || state == State.HELD) {
      change(State.PAUSED, Step.Kind.PAUSE, "");
    }
  }

  public void resume() {
    if (state == State.PAUSED) {
      change(State.RUNNING, Step.Kind.RESUME, "");
      engine.queue.addOverdue(takeBacklog());
    }
  }

  /** Keeps it still, and unsuspected, until it is released. Before the run, it starts late. */
  public void hold() {
    if (state == State.RUNNING) {
      state = State.HELD;
    }
  }

  public void release() {
    if (state == State.HELD) {
      state = State.RUNNING;
      engine.queue.addOverdue(takeBacklog());
    }
  }

  /** Takes effect at once, or when the process runs again. */
  public void input(Object input) {
    engine.dispatch(
        new Alarm(
            this,
            () -> {
              start();
              Driver.input(machine(), input);
              endStep(Step.Kind.INPUT, 0, input);
            }));
  }

  /** Makes its detector give up on the peer that it watches, whatever the peer's health. */
  public void suspect() {
    engine.dispatch(new Alarm(this, () -> engine.detector.suspectFalsely(this)));
  }

  /** 1.01 runs 1% fast. */
  public void setClockRate(double rate) {
    clock().setRate(rate);
  }

  public void setSaveDuration(Duration duration) {
    disk().setSaveDuration(duration);
  }

  // The machine's effects

  @Override
  public long nowNanos() {
    return clock().read();
  }

  @Override
  public long randomId() {
    return engine.random.nextLong();
  }

  @Override
  public void send(NodeId to, Record message) {
    int receiver = engine.setup().indexOf(to, index);
    Envelope envelope = engine.seal(id, receiver, message, depth);
    if (recorder != null) {
      recorder.sent(envelope.id, to, message);
    }
    if (isSaving()) {
      disk().sendAfterSave(envelope);
    } else {
      engine.network.transmit(envelope, index, receiver);
    }
  }

  @Override
  public void setTimer(Enum<?> timer, long delayNanos) {
    clock().setTimerAt(timer, nowNanos() + delayNanos);
  }

  @Override
  public void cancelTimer(Enum<?> timer) {
    clock().cancelTimer(timer);
  }

  @Override
  public void watch(@Nullable Watch watch) {
    engine.detector.watch(this, watch);
  }

  @Override
  public void save(Record saved) {
    disk().save(saved);
  }

  @Override
  public <T extends Record> @Nullable T saved(Class<T> type) {
    return type.cast(disk().durable());
  }

  @Override
  public void announce(Record announcement) {
    if (recorder != null) {
      recorder.announced(announcement);
    }
    if (isSaving()) {
      disk().announceAfterSave(announcement);
    } else {
      engine.publish(id, announcement);
    }
  }

  @Override
  public void leaderChanged(@Nullable NodeId leader) {
    engine.detector.reconsiderPeer(id);
  }

  @Override
  public void rule(String name) {
    if (recorder != null) {
      recorder.rule(name);
    }
  }

  // Events

  /** Counts its crashes, so that an alarm can tell that it was set in an earlier life. */
  int life() {
    return life;
  }

  int index() {
    return index;
  }

  void boot() {
    recorder = engine.journal.newRecorder();
    machine = Driver.newMachine(new Place(engine.setup(), id, this));
  }

  void accept(Event event) {
    if (state == State.RUNNING) {
      event.happen();
    } else if (state == State.DOWN) {
      event.miss();
    } else {
      if (backlog == null) {
        backlog = new ArrayList<>();
      }
      backlog.add(event);
    }
  }

  void start() {
    if (Driver.isStartPending(machine())) {
      Driver.start(machine());
      endStep(Step.Kind.START, 0, "");
    }
  }

  void receive(Envelope envelope) {
    boolean connectionClosed = envelope.id <= lastMessageBeforeBoot && !engine.network.mayReorder();
    if (connectionClosed || engine.network.isCut(envelope.from(), id)) {
      lose(envelope);
      return;
    }
    start();
    depth = Math.max(depth, envelope.depth);
    Driver.deliver(machine(), envelope.from(), envelope.message());
    endStep(Step.Kind.RECEIVE, envelope.id, "");
  }

  void lose(Envelope envelope) {
    engine.recordFault(id.name(), Step.Kind.LOSE, envelope.id, "");
  }

  void fire(Enum<?> timer) {
    clock().cancelTimer(timer);
    Driver.fire(machine(), timer);
    endStep(Step.Kind.TIMER, 0, timer.name());
  }

  void onSuspicion(Suspicion suspicion) {
    Driver.suspect(machine(), suspicion);
    endStep(Step.Kind.SUSPECT, 0, suspicion.peer());
  }

  void endStep(Step.Kind kind, long message, Object detail) {
    if (recorder != null) {
      engine.journal.step(
          recorder.endStep(machine(), engine.nowNanos(), kind, message, detail.toString()));
    }
    Monitor monitor = engine.monitor();
    if (monitor != null) {
      monitor.stepped(machine());
    }
  }

  void forEachWaitingEvent(Consumer<Event> action) {
    if (backlog != null) {
      backlog.forEach(action);
    }
    if (disk != null) {
      disk.forEachWaitingMessage(action);
    }
  }

  Clock clock() {
    if (clock == null) {
      clock = new Clock(this, engine.queue, engine.clockOrigin(index, life));
    }
    return clock;
  }

  private Disk disk() {
    if (disk == null) {
      disk = new Disk(this, engine);
    }
    return disk;
  }

  private void reboot(boolean blank) {
    if (isUp()) {
      return;
    }
    if (blank) {
      disk().wipe();
    }
    state = State.RUNNING;
    lastMessageBeforeBoot = engine.lastMessageId();
    clock().reboot(engine.clockOrigin(index, life));
    engine.restarted(id, blank);
    engine.dispatch(
        new Alarm(
            this,
            () -> {
              boot();
              Driver.restart(machine());
              endStep(Step.Kind.RESTART, 0, blank ? "with a blank disk" : "");
            }));
    engine.detector.reconsiderPeer(id);
  }

  private void change(State next, Step.Kind kind, String detail) {
    state = next;
    engine.recordFault(id.name(), kind, 0, detail);
    engine.detector.reconsiderPeer(id);
  }

  private List<Event> takeBacklog() {
    List<Event> taken = backlog == null ? List.of() : backlog;
    backlog = null;
    return taken;
  }
}
