package dev.caucus.quorum;

import static dev.caucus.quorum.Station.NEVER;

import dev.caucus.quorum.ElectionMessage.Probed;
import java.util.Arrays;

/** The pre-vote (A1 to A3): which orphan should stand, found out without binding anyone. */
final class Canvass {
  static final long NOT_BACKED = Long.MAX_VALUE;

  /** By the second round, every viable rival has had time to make itself known. */
  private static final int ROUNDS_TO_BE_BACKED = 2;

  private final transient Station station;
  private final long[] rivalHeardAt;
  private final Reply[] replies;
  private int viableRounds;

  Canvass(Station station) {
    this.station = station;
    rivalHeardAt = station.timePerVoter(NEVER);
    replies = new Reply[station.voters().size()];
    reset();
  }

  void reset() {
    Arrays.fill(replies, Reply.NONE);
    viableRounds = 0;
  }

  /** A1. Gives the {@code rounds} of this tick's probe. */
  int nextRound(boolean standing) {
    int willing = 0;
    for (Reply reply : replies) {
      willing += reply.willing() && isFresh(reply.sentAt()) ? 1 : 0;
    }
    boolean viable = standing && willing >= station.voters().majority();
    viableRounds = viable ? Math.min(viableRounds + 1, ROUNDS_TO_BE_BACKED) : 0;
    return viableRounds;
  }

  /** A2. Notes a probe, and says whether its sender is the one to back. */
  boolean prefers(int rank, int rounds) {
    rivalHeardAt[rank] = rounds > 0 ? station.now() : NEVER;
    for (int higher = rank + 1; higher < rivalHeardAt.length; higher++) {
      if (isFresh(rivalHeardAt[higher])) {
        return false;
      }
    }
    return rounds >= ROUNDS_TO_BE_BACKED;
  }

  void note(int rank, Probed probed) {
    if (probed.sentAt() > replies[rank].sentAt()) {
      long freeAt = station.now() + LeaseTiming.stretched(probed.freeIn());
      replies[rank] =
          new Reply(probed.sentAt(), probed.willing(), probed.backs() ? freeAt : NOT_BACKED);
    }
  }

  /** A3. When a majority of backers, this voter among them, will be free to vote. */
  long backedFrom() {
    long[] from = new long[replies.length];
    Arrays.setAll(from, i -> isFresh(replies[i].sentAt()) ? replies[i].backsFrom() : NOT_BACKED);
    long own = from[station.rank()];
    Arrays.sort(from);
    return Math.max(own, from[station.voters().majority() - 1]);
  }

  private boolean isFresh(long time) {
    return station.now() - time < station.timing().fresh();
  }

  private record Reply(long sentAt, boolean willing, long backsFrom) {
    static final Reply NONE = new Reply(NEVER, false, NOT_BACKED);
  }
}
