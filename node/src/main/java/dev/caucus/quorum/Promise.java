package dev.caucus.quorum;

/**
 * All that a voter keeps on disk. A voter that restarts without it has lost its disk (A9).
 *
 * @param term it votes only for higher terms
 * @param pristine it has never run, and no lease of a former cluster can still be in force, so it
 *     has nothing to wait out at boot. Only a founder's first state may say so.
 */
public record Promise(long term, boolean pristine) {
  /** The highest term that fits in a fence (C6). */
  public static final long MAX_TERM = (1L << 26) - 1;
}
