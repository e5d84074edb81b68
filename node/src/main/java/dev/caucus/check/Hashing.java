package dev.caucus.check;

/** 64-bit hashes. The JDK's 31-based ones collide far too often on rows of small numbers. */
final class Hashing {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashing() {}

  static long of(int[] words, int length) {
    long hash = length;
    for (int i = 1; i < length; i += 2) {
      hash = combine(hash, (long) words[i - 1] << 32 | Integer.toUnsignedLong(words[i]));
    }
    if (length % 2 == 1) {
      hash = combine(hash, words[length - 1]);
    }
    return combine(hash, length);
  }

  static long combine(long hash, long value) {
    long product = (hash + value + 1) * GOLDEN_RATIO;
    return product ^ (product >>> 29);
  }
}
