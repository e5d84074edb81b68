package dev.caucus.machine;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One process of an algorithm, as a deterministic state machine. Each handler is one atomic action,
 * and may only change the machine's fields and call the effects below. The constructor has no
 * effects.
 *
 * <p>The fields are the process's variables: traces show them and the checker compares them, by
 * value. Mark a field {@code transient} if it is a constant, or has no bearing on behaviour.
 *
 * @param <M> a sealed interface of immutable records, one for each type of message
 */
public abstract class Machine<M> {
  private final transient Setup setup;
  private final transient NodeId self;
  private final transient Host host;
  // A copy of self.index(), which spares each hop of a large ring a cache miss.
  private final transient int position;
  private @Nullable NodeId leader;
  boolean startPending;

  protected Machine(Place place) {
    setup = place.setup();
    self = place.self();
    host = place.host();
    position = self.index();
    startPending = setup.algorithm().starts(setup, self);
  }

  // Events

  /** Fires once on an initiator, at the latest just before its first message. */
  protected abstract void onStart();

  /** Channels are reliable and FIFO, unless the algorithm says that it tolerates worse. */
  protected abstract void onMessage(NodeId from, M message);

  protected void onTimer(Enum<?> timer) {}

  /** Ends the watch. */
  protected void onSuspicion(Suspicion suspicion) {}

  /** Fires, in place of the start, on the fresh machine of a process that crashed and came back. */
  protected void onRestart() {
    onStart();
  }

  /** A request from outside the algorithm: one of {@link Algorithm#actions}, or a client's. */
  protected void onInput(Object input) {}

  // What the process knows

  public final NodeId self() {
    return self;
  }

  protected final Setup setup() {
    return setup;
  }

  protected final boolean isInitiator() {
    return setup.isInitiator(self);
  }

  /** Lowest id first. */
  protected final List<NodeId> neighbours() {
    return setup.topology().neighbours(self);
  }

  /** The neighbour in a ring's direction of travel. */
  protected final NodeId next() {
    return setup.after(position);
  }

  protected final NodeId previous() {
    return setup.before(position);
  }

  /** This process's monotonic clock, fixed during a handler. Only differences have meaning. */
  protected final long nowNanos() {
    return host.nowNanos();
  }

  protected final long randomId() {
    return host.randomId();
  }

  /** What was last made durable by {@link #save}, or null on a blank disk. */
  protected final <T extends Record> @Nullable T saved(Class<T> type) {
    return host.saved(type);
  }

  // Effects

  protected final void send(NodeId to, M message) {
    host.send(to, (Record) message);
  }

  protected final void sendAll(Iterable<NodeId> receivers, M message) {
    for (NodeId to : receivers) {
      send(to, message);
    }
  }

  /** Replaces the timer if it is already set. It may fire late, and never fires early. */
  protected final void setTimer(Enum<?> timer, Duration delay) {
    host.setTimer(timer, delay.toNanos());
  }

  protected final void cancelTimer(Enum<?> timer) {
    host.cancelTimer(timer);
  }

  /** Replaces any earlier watch. The detector's own traffic is not counted. */
  protected final void watch(NodeId peer, Watch.Question question) {
    host.watch(new Watch(peer, question));
  }

  protected final void stopWatching() {
    host.watch(null);
  }

  /**
   * A barrier: all later messages and announcements of this machine, in this handler and the next
   * ones, wait until the state is durable. A crash before then may or may not keep it.
   */
  protected final void save(Record state) {
    host.save(state);
  }

  /** Tells the world outside the algorithm of something, such as entering a critical section. */
  protected final void announce(Record announcement) {
    host.announce(announcement);
  }

  protected final void setLeader(@Nullable NodeId elected) {
    if (!Objects.equals(leader, elected)) {
      leader = elected;
      host.leaderChanged(elected);
    }
  }

  /** Names the rule that is firing, for those who read the trace. */
  protected final void rule(String name) {
    host.rule(name);
  }

  // What the process shows

  public final @Nullable NodeId leader() {
    return leader;
  }

  public final boolean isLeader() {
    return self.equals(leader);
  }

  /** This process's share of the result, of the type {@link Algorithm#outputType}. */
  public @Nullable Record output() {
    return null;
  }

  public Appearance appearance() {
    return Appearance.of(isLeader() ? "leader" : leader == null ? "undecided" : "follower");
  }

  public final Report report() {
    return new Report(self, leader, output());
  }
}
