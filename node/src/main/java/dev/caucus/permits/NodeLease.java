package dev.caucus.permits;

import static dev.caucus.permits.PermitMessage.NO_TENURE;
import static dev.caucus.quorum.Station.NEVER;

import dev.caucus.machine.NodeId;
import dev.caucus.permits.PermitMessage.Ping;
import dev.caucus.permits.PermitMessage.Pong;
import dev.caucus.quorum.Station;
import java.util.Arrays;
import java.util.List;

/** The lease that this node has from a majority, and those that it grants (B1, B2). */
final class NodeLease {
  private final transient Station station;
  private final long[] lastGrantTo;
  private final long[] pingHeardAt;
  private final long[] pongHeardAt;
  private final long[] grantedAt;
  private long bootWaitEnds;
  private long tenure = NO_TENURE;
  private long tenureBegan;
  private long until = NEVER;
  private boolean abstaining;

  NodeLease(Station station) {
    this.station = station;
    lastGrantTo = station.timePerVoter(0);
    pingHeardAt = station.timePerVoter(NEVER);
    pongHeardAt = station.timePerVoter(NEVER);
    grantedAt = station.timePerVoter(NEVER);
  }

  /** Unless it is pristine, a node may have granted leases, and had holders, until it booted. */
  void boot(boolean pristine) {
    Arrays.fill(lastGrantTo, pristine ? NEVER : 0);
    bootWaitEnds = pristine ? 0 : station.timing().lease();
  }

  /** Whether the clients of this node's earlier boots have all reached their deadlines. */
  boolean hasWaitedOutBoot() {
    return station.now() >= bootWaitEnds;
  }

  /** B1. A node asks only those whom it hears, so one that has gone deaf stops renewing. */
  void ping(boolean wantsSilences) {
    station.rule("B1 ping");
    long now = station.now();
    int asked = 0;
    if (hasWaitedOutBoot() && !abstaining) {
      for (int rank = 0; rank < pingHeardAt.length; rank++) {
        if (rank == station.rank() || now - pingHeardAt[rank] < station.timing().patience()) {
          asked |= 1 << rank;
        }
      }
    }
    station.sendToVoters(new Ping(station.bootId(), now, asked, wantsSilences));
  }

  void onPing(NodeId from, Ping ping) {
    station.rule("B1 ping");
    long now = station.now();
    int rank = station.voters().rank(from);
    boolean asked = (ping.asked() & (1 << station.rank())) != 0;
    pingHeardAt[rank] = now;
    if (asked) {
      lastGrantTo[rank] = now;
    }
    List<Long> silences = ping.wantsSilences() ? silences(now) : List.of();
    station.send(from, new Pong(ping.bootId(), ping.sentAt(), asked, silences));
  }

  private List<Long> silences(long now) {
    Long[] silences = new Long[lastGrantTo.length];
    Arrays.setAll(silences, rank -> now - lastGrantTo[rank]);
    return List.of(silences);
  }

  /** B2. Says whether this answer to a ping of this boot begins a tenure. */
  boolean onPong(int rank, Pong pong) {
    station.rule("B2 lease");
    pongHeardAt[rank] = station.now();
    if (!pong.granted() || abstaining) {
      return false;
    }
    grantedAt[rank] = Math.max(grantedAt[rank], pong.sentAt());
    until = station.voters().reachedByMajority(grantedAt) + station.timing().reliance();
    if (hasTenure() || until <= station.now()) {
      return false;
    }
    tenure = station.randomId() * 2 + 1;
    tenureBegan = station.now();
    return true;
  }

  boolean hasRunOut() {
    return hasTenure() && station.now() >= until;
  }

  void endTenure() {
    tenure = NO_TENURE;
  }

  /** A node that abstains asks for no lease, and begins no tenure. */
  void abstain(boolean on) {
    abstaining = on;
  }

  boolean hasTenure() {
    return tenure != NO_TENURE;
  }

  long tenure() {
    return tenure;
  }

  long tenureBegan() {
    return tenureBegan;
  }

  long until() {
    return hasTenure() ? until : NEVER;
  }

  long lastGrantTo(int rank) {
    return lastGrantTo[rank];
  }

  /** Whether the link to that voter has lately worked in both directions. */
  boolean reaches(int rank) {
    return station.now() - pongHeardAt[rank] <= station.timing().patience();
  }
}
