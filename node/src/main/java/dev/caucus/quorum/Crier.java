package dev.caucus.quorum;

import dev.caucus.machine.NodeId;
import dev.caucus.quorum.ElectionMessage.Beat;
import java.util.function.Function;

/** Sends a voter's election messages, and spares the onlookers most of the beats. */
final class Crier {
  private final transient Station station;
  private final transient Function<ElectionMessage, Record> envelope;
  private long onlookersDueAt;

  Crier(Station station, Function<ElectionMessage, Record> envelope) {
    this.station = station;
    this.envelope = envelope;
  }

  void tell(NodeId to, ElectionMessage message) {
    station.send(to, envelope.apply(message));
  }

  void tellVoters(ElectionMessage message) {
    station.sendToVoters(envelope.apply(message));
  }

  void tellOnlookers(ElectionMessage message) {
    if (station.nodes().size() > station.voters().size()) {
      Record sealed = envelope.apply(message);
      for (NodeId node : station.nodes()) {
        if (!station.voters().contains(node)) {
          station.send(node, sealed);
        }
      }
    }
  }

  void firstBeat(Claim claim) {
    onlookersDueAt = 0;
    beat(claim);
  }

  void beat(Claim claim) {
    Beat beat = new Beat(claim, station.now());
    tellVoters(beat);
    if (station.now() >= onlookersDueAt) {
      // Falls on every third tick, so an onlooker can miss two beats and keep its leader.
      onlookersDueAt = station.now() + station.timing().fresh();
      tellOnlookers(beat);
    }
  }
}
