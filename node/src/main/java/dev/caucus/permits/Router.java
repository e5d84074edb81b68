package dev.caucus.permits;

import dev.caucus.machine.NodeId;
import dev.caucus.permits.PermitMessage.Relay;
import dev.caucus.permits.PermitMessage.Routed;
import dev.caucus.quorum.Station;

/**
 * Gets messages round broken links. Two nodes that each reach a majority have a neighbour in
 * common, so one hop is enough.
 */
final class Router {
  private final transient Station station;
  private final transient NodeLease lease;

  Router(Station station, NodeLease lease) {
    this.station = station;
    this.lease = lease;
  }

  void send(int rank, Routed message) {
    if (lease.reaches(rank)) {
      station.send(station.voters().get(rank), (Record) message);
    } else {
      sendEveryWay(rank, message);
    }
  }

  void sendEveryWay(int rank, Routed message) {
    NodeId target = station.voters().get(rank);
    station.send(target, (Record) message);
    if (rank == station.rank()) {
      return;
    }
    Relay relay = new Relay(station.self(), target, message);
    for (int via = 0; via < station.voters().size(); via++) {
      if (via != rank && via != station.rank()) {
        station.send(station.voters().get(via), relay);
      }
    }
  }
}
