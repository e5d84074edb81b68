package dev.caucus.check;

import java.util.Arrays;

/** A value written out as numbers, so that it can no longer change and is quick to compare. */
final class Frozen {
  private final int[] words;
  private final long fingerprint;

  Frozen(int[] words) {
    this.words = words;
    this.fingerprint = Hashing.of(words, words.length);
  }

  long fingerprint() {
    return fingerprint;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Frozen frozen
        && fingerprint == frozen.fingerprint
        && Arrays.equals(words, frozen.words);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(fingerprint);
  }
}
