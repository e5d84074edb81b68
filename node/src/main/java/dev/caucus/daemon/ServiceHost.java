package dev.caucus.daemon;

import dev.caucus.locks.PermitsNode;
import dev.caucus.machine.Bulk;
import dev.caucus.machine.Driver;
import dev.caucus.machine.Host;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Watch;
import dev.caucus.permits.PermitsView;
import dev.caucus.permits.Request;
import dev.caucus.quorum.Promise;
import dev.caucus.transport.Loop;
import dev.caucus.v1.Envelope;
import dev.caucus.v1.Frame;
import dev.caucus.v1.Membership;
import dev.caucus.wire.RecordCodec;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Drives a node's machine for the cluster's own leader and permits, on the service's loop. */
final class ServiceHost implements Host, PermitsNode {
  private final Surroundings around;
  private final Setup setup;
  private final NodeId self;
  private final RecordCodec codec;
  private final SecureRandom random = new SecureRandom();
  private final EventQueue events = new EventQueue(this::isRunning);
  private final Timers timers;
  private final Machine<?> machine;
  private long nowNanos = System.nanoTime();
  private boolean stopped;

  /**
   * What the machine's effects reach.
   *
   * @param changed is told whenever the node's standing may have changed
   * @param halt stops the whole node
   */
  record Surroundings(
      Self self,
      Loop loop,
      Lane leases,
      Lane bulk,
      StoredState stored,
      SaveBarrier barrier,
      Consumer<Record> announcements,
      Runnable changed,
      Consumer<RuntimeException> halt) {}

  ServiceHost(Setup setup, Surroundings around) {
    this.around = around;
    this.setup = setup;
    self = setup.node(around.self().name());
    codec = new RecordCodec(setup.algorithm().messageType(), setup.processes());
    timers = new Timers(around.loop(), events, this::fire);
    machine = setup.algorithm().newMachine(new Place(setup, self, this));
  }

  void boot() {
    events.execute(() -> step(() -> Driver.restart(machine)));
    around.changed().run();
  }

  void stop() {
    stopped = true;
    timers.cancelAll();
  }

  /** Throws if the frame holds something that no node sends. */
  void receive(String from, Frame frame) throws IOException {
    NodeId sender = setup.node(from);
    for (Envelope envelope : frame.getEnvelopesList()) {
      deliver(sender, codec.decode(envelope.getType(), envelope.getBody()));
    }
    around.changed().run();
  }

  private void deliver(NodeId from, Record message) {
    submit(() -> Driver.deliver(machine, from, message));
  }

  private void fire(Enum<?> timer) {
    step(() -> Driver.fire(machine, timer));
    around.changed().run();
  }

  private void submit(Runnable handler) {
    if (!stopped) {
      events.execute(() -> step(handler));
    }
  }

  // A handler that throws has left the machine half changed, and only a crash is safe from there.
  private void step(Runnable handler) {
    nowNanos = System.nanoTime();
    try {
      handler.run();
    } catch (RuntimeException | Error e) {
      stop();
      around
          .halt()
          .accept(new IllegalStateException("The node has met a fault of its own: " + e, e));
    }
  }

  private boolean isRunning() {
    return !stopped;
  }

  private void afterSaves(Runnable effect) {
    around
        .barrier()
        .pass(
            () -> {
              if (!stopped) {
                effect.run();
              }
            });
  }

  // For the lock server

  @Override
  public void input(Request request) {
    submit(() -> Driver.input(machine, request));
  }

  @Override
  public PermitsView view() {
    return (PermitsView) machine;
  }

  @Override
  public String name() {
    return self.name();
  }

  @Override
  public Membership membership() {
    return around.self().membership();
  }

  // For the machine

  @Override
  public long nowNanos() {
    return events.isInEvent() ? nowNanos : System.nanoTime();
  }

  @Override
  public long randomId() {
    return random.nextLong();
  }

  @Override
  public void send(NodeId to, Record message) {
    if (to.equals(self)) {
      afterSaves(() -> deliver(self, message));
      return;
    }
    Lane lane = message instanceof Bulk ? around.bulk() : around.leases();
    Envelope envelope =
        Envelope.newBuilder().setType(codec.typeOf(message)).setBody(codec.encode(message)).build();
    afterSaves(() -> lane.send(to.name(), envelope));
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
    throw new UnsupportedOperationException("The service goes by leases, not by suspicion.");
  }

  @Override
  public void save(Record state) {
    around.barrier().save(() -> around.stored().save((Promise) state));
  }

  @Override
  public <T extends Record> @Nullable T saved(Class<T> type) {
    return around.stored().promise().map(type::cast).orElse(null);
  }

  @Override
  public void announce(Record announcement) {
    afterSaves(() -> around.announcements().accept(announcement));
  }

  @Override
  public void leaderChanged(@Nullable NodeId leader) {
    around.changed().run();
  }
}
