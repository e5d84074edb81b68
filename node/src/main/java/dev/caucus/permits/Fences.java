package dev.caucus.permits;

/**
 * The layout of a fence (C6): the leader's term, the number of its recovery, and the token's count
 * of grants since. The first two together are an epoch.
 */
final class Fences {
  private static final int RECOVERY_BITS = 13;
  private static final int COUNTER_BITS = 24;

  static final int MAX_COUNTER = (1 << COUNTER_BITS) - 1;

  private Fences() {}

  static long firstEpoch(long term) {
    return (term << RECOVERY_BITS) + 1;
  }

  static boolean isLastOfTerm(long epoch) {
    return term(epoch + 1) != term(epoch);
  }

  static long term(long epoch) {
    return epoch >> RECOVERY_BITS;
  }

  static long fence(long epoch, int counter) {
    return (epoch << COUNTER_BITS) + counter;
  }

  /** The count with which a token goes on, given its latest fence. Each epoch starts again at 0. */
  static int counterAfter(long fence, long epoch) {
    return fence >> COUNTER_BITS == epoch ? (int) (fence & MAX_COUNTER) : 0;
  }
}
