package dev.caucus.quorum;

import dev.caucus.machine.Host;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all the parts of one node share: who it is, its clock and its effects. */
public final class Station {
  /** A time so long ago that every lease from then has ended. */
  public static final long NEVER = Long.MIN_VALUE / 4;

  private final transient Host host;
  private final transient NodeId self;
  private final transient List<NodeId> nodes;
  private final transient Voters voters;
  private final transient int rank;
  private final transient LeaseTiming timing;
  private long bootId;
  private long bootNanos;

  public Station(Place place) {
    host = place.host();
    self = place.self();
    nodes = place.setup().nodes();
    voters = Voters.among(nodes);
    rank = voters.rank(self);
    timing = LeaseTiming.of(place.setup());
  }

  public void boot() {
    bootId = host.randomId();
    bootNanos = host.nowNanos();
  }

  /** The time since boot. All times are kept like this, so that they compare without wrapping. */
  public long now() {
    return sinceBoot(host.nowNanos());
  }

  public long sinceBoot(long hostNanos) {
    return hostNanos - bootNanos;
  }

  public long onHostClock(long sinceBoot) {
    return bootNanos + sinceBoot;
  }

  public long bootId() {
    return bootId;
  }

  public NodeId self() {
    return self;
  }

  public int rank() {
    return rank;
  }

  public Voters voters() {
    return voters;
  }

  List<NodeId> nodes() {
    return nodes;
  }

  public LeaseTiming timing() {
    return timing;
  }

  /** A time for each voter, by rank. */
  public long[] timePerVoter(long initial) {
    long[] times = new long[voters.size()];
    Arrays.fill(times, initial);
    return times;
  }

  public long randomId() {
    return host.randomId();
  }

  public void send(NodeId to, Record message) {
    host.send(to, message);
  }

  /** To this node too. */
  public void sendToVoters(Record message) {
    for (int voter = 0; voter < voters.size(); voter++) {
      host.send(voters.get(voter), message);
    }
  }

  public void wakeAt(Enum<?> timer, long time) {
    host.setTimer(timer, Math.max(0, time - now()));
  }

  public void announce(Record announcement) {
    host.announce(announcement);
  }

  public void notice(String kind, String sentence) {
    host.announce(new Notice(kind, sentence));
  }

  public void rule(String name) {
    host.rule(name);
  }

  void save(Promise promise) {
    host.save(promise);
  }

  @Nullable Promise saved() {
    return host.saved(Promise.class);
  }
}
