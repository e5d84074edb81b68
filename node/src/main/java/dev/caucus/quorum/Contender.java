package dev.caucus.quorum;

import org.jspecify.annotations.Nullable;

/** A voter's machine, as judges and invariants see it. */
public interface Contender {
  @Nullable Reign reign();

  /** What the host's clock shows. */
  long clockNanos();
}
