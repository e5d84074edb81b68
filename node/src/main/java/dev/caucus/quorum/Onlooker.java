package dev.caucus.quorum;

import dev.caucus.machine.NodeId;
import dev.caucus.quorum.ElectionMessage.Beat;
import dev.caucus.quorum.ElectionMessage.Release;
import org.jspecify.annotations.Nullable;

/** A node that does not vote (C7). It listens to the leader, and never sends. */
public final class Onlooker {
  private final transient Station station;
  private final Following following;

  public Onlooker(Station station) {
    this.station = station;
    following = new Following(station, station.timing().lease() * 3 / 2);
  }

  public void onMessage(NodeId from, ElectionMessage message) {
    if (message instanceof Beat beat && following.hear(from, beat.claim())) {
      station.wakeAt(Timer.FORGET_LEADER, following.forgetsAt());
    } else if (message instanceof Release release) {
      following.release(release.claim());
    }
  }

  public @Nullable NodeId leader() {
    return following.leader(station.now());
  }

  public Standing standing(long now) {
    NodeId leader = following.leader(now);
    return new Standing(leader, following.term(), false, leader != null, 0, false, false);
  }

  private enum Timer {
    FORGET_LEADER
  }
}
