package dev.caucus.quorum;

import org.jspecify.annotations.Nullable;

/** A voter's machine, as judges and invariants see it. */
public interface Contender {
  @Nullable Reign reign();

  /** What the host's clock shows. */
  long clockNanos();

  /** Its reign, unless that has run out by its own clock since its last event. */
  default @Nullable Reign reignInForce() {
    Reign reign = reign();
    return reign != null && reign.untilNanos() - clockNanos() > 0 ? reign : null;
  }
}
