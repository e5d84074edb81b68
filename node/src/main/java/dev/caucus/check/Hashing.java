package dev.caucus.check;

/** 64-bit hashes. The JDK's 31-based ones collide far too often on rows of small numbers. */
final class Hashing {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashing() {}

  static long of(int[] words, int length) {
    long hash = length;
    for (int i = 0; i < length; i++) {
      hash = combine(hash, words[i]);
    }
    return combine(hash, length);
  }

  static long combine(long hash, long value) {
    long product = (hash + value + 1) * GOLDEN_RATIO;
    return product ^ (product >>> 29);
  }
}
