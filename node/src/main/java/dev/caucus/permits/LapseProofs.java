package dev.caucus.permits;

import static dev.caucus.quorum.Station.NEVER;

import dev.caucus.permits.PermitMessage.Pong;
import dev.caucus.quorum.LeaseTiming;
import dev.caucus.quorum.Station;
import java.util.TreeMap;

/** The leader's evidence that a voter had no lease at some moment (B3). */
final class LapseProofs {
  private static final int ROUNDS_KEPT = 32;

  private final transient Station station;
  private final long[] lapsedAt;

  /** By the time of a round of pings and then by voter: one bit for each witness to its silence. */
  private final TreeMap<Long, int[]> witnesses = new TreeMap<>();

  LapseProofs(Station station) {
    this.station = station;
    lapsedAt = station.timePerVoter(NEVER);
  }

  /** Says whether this answer has completed a proof. */
  boolean note(int witness, Pong pong) {
    // The witness may have read its clock at any moment of the round trip.
    long enough = station.timing().lease() + LeaseTiming.stretched(station.now() - pong.sentAt());
    boolean proved = false;
    for (int rank = 0; rank < pong.silences().size(); rank++) {
      if (pong.silences().get(rank) >= enough && pong.sentAt() > lapsedAt[rank]) {
        int[] round = witnesses.computeIfAbsent(pong.sentAt(), sentAt -> new int[lapsedAt.length]);
        round[rank] |= 1 << witness;
        if (Integer.bitCount(round[rank]) >= station.voters().majority()) {
          lapsedAt[rank] = pong.sentAt();
          proved = true;
        }
      }
    }
    if (witnesses.size() > ROUNDS_KEPT) {
      witnesses.pollFirstEntry();
    }
    return proved;
  }

  /** The latest moment at which that voter is known to have had no lease. */
  long lapsedAt(int rank) {
    return lapsedAt[rank];
  }
}
