package dev.caucus.quorum;

import static dev.caucus.quorum.Station.NEVER;

import dev.caucus.machine.NodeId;
import org.jspecify.annotations.Nullable;

/** The latest leader that a node has heard from. It informs, and safety does not rest on it. */
final class Following {
  private final transient Station station;
  private final transient long memory;
  private @Nullable NodeId leader;
  private @Nullable Claim latest;
  private long heardAt = NEVER;
  private @Nullable Claim released;
  private boolean suspected;

  /** A silent leader is still named for {@code memory} nanoseconds. */
  Following(Station station, long memory) {
    this.station = station;
    this.memory = memory;
  }

  /** A6. Says whether the beat counts. */
  boolean hear(NodeId sender, Claim claim) {
    if (claim.term() < term() || claim.equals(released)) {
      return false;
    }
    leader = sender;
    latest = claim;
    heardAt = station.now();
    suspected = false;
    return true;
  }

  void release(Claim claim) {
    if (claim.equals(latest)) {
      released = claim;
    }
  }

  @Nullable NodeId leader(long now) {
    return isReigning() && now < forgetsAt() ? leader : null;
  }

  long forgetsAt() {
    return heardAt + memory;
  }

  /** Zero until a leader has been heard. */
  long term() {
    return latest == null ? 0 : latest.term();
  }

  private boolean isReigning() {
    return latest != null && !latest.equals(released);
  }

  /** Reports a leader that has fallen silent, once. */
  void suspect() {
    if (!suspected && isReigning() && !station.self().equals(leader)) {
      suspected = true;
      station.notice(
          "suspicion",
          "Node "
              + station.self()
              + " suspects leader "
              + leader
              + ", which has been silent for "
              + LeaseTiming.inWords(station.now() - heardAt)
              + ".");
    }
  }

  Elected succeededBy(Claim claim) {
    long failover = leader == null ? 0 : station.now() - heardAt;
    return new Elected(station.self(), claim.term(), leader, failover);
  }
}
