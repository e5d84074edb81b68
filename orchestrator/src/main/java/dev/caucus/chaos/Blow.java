package dev.caucus.chaos;

import java.util.Locale;

/** The kinds of fault that chaos deals. */
public enum Blow {
  /** SIGKILL, and a restart. */
  KILL,
  /** SIGSTOP, and SIGCONT. */
  PAUSE,
  /** Every voter is killed and restarted. */
  BLACKOUT,
  /** Two groups that cannot hear each other. */
  HALVES,
  /** One group hears the other, and is not heard. */
  ONE_WAY,
  /** Two groups, and one node that both hear. */
  BRIDGE;

  boolean cutsLinks() {
    return this == HALVES || this == ONE_WAY || this == BRIDGE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
