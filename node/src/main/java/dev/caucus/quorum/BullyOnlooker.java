package dev.caucus.quorum;

import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;

/** A node that only follows the election. */
final class BullyOnlooker extends Machine<ElectionMessage> {
  private final Station station;
  private final Onlooker onlooker;

  BullyOnlooker(Place place) {
    super(place);
    station = new Station(place);
    onlooker = new Onlooker(station);
  }

  @Override
  protected void onStart() {
    station.boot();
  }

  @Override
  protected void onMessage(NodeId from, ElectionMessage message) {
    onlooker.onMessage(from, message);
    setLeader(onlooker.leader());
  }

  @Override
  protected void onTimer(Enum<?> timer) {
    setLeader(onlooker.leader());
  }
}
