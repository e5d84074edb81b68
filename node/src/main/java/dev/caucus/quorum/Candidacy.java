package dev.caucus.quorum;

import static dev.caucus.quorum.Station.NEVER;

import dev.caucus.machine.NodeId;
import dev.caucus.quorum.ElectionMessage.Grant;
import dev.caucus.quorum.ElectionMessage.Vote;
import org.jspecify.annotations.Nullable;

/** One claim of this node, from its campaign to the end of its reign (A3, A5). */
final class Candidacy {
  private final transient Station station;
  private final Vote vote;
  private final long[] grantedAt;
  private final long[] eligibleAt;
  private long until;
  private boolean won;

  Candidacy(Station station, Vote vote) {
    this.station = station;
    this.vote = vote;
    grantedAt = station.timePerVoter(NEVER);
    eligibleAt = station.timePerVoter(NEVER);
    until = vote.sentAt() + station.timing().reliance();
  }

  Vote vote() {
    return vote;
  }

  Claim claim() {
    return vote.claim();
  }

  boolean hasWon() {
    return won;
  }

  /** When the campaign is given up, or the reign ends unless it is renewed. */
  long until() {
    return until;
  }

  /** A5. Says whether this grant is the one that wins the election. */
  boolean count(int rank, Grant grant) {
    grantedAt[rank] = Math.max(grantedAt[rank], grant.sentAt());
    eligibleAt[rank] = grant.eligible() ? grantedAt[rank] : NEVER;
    long backedUntil = station.voters().reachedByMajority(grantedAt) + station.timing().reliance();
    if (backedUntil <= station.now()) {
      return false;
    }
    boolean decisive = !won;
    won = true;
    until = backedUntil;
    return decisive;
  }

  /** The highest other voter that has lately said that it would take over. */
  @Nullable NodeId heir() {
    for (int rank = eligibleAt.length - 1; rank >= 0; rank--) {
      if (rank != station.rank() && station.now() - eligibleAt[rank] < station.timing().fresh()) {
        return station.voters().get(rank);
      }
    }
    return null;
  }
}
