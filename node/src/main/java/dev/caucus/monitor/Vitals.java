package dev.caucus.monitor;

import dev.caucus.quorum.Standing;
import org.jspecify.annotations.Nullable;

/**
 * A process at one instant, as its operators watch it.
 *
 * @param name empty while it is blank
 * @param servesLocks whether it is a node, and not the star's server or oracle
 * @param standing null unless it is a node whose service has started
 */
public record Vitals(
    String name,
    boolean servesLocks,
    @Nullable Standing standing,
    int holders,
    int waiters,
    Tally tally) {

  boolean isReady() {
    return obstacle() == null;
  }

  boolean isLeader() {
    return standing != null && standing.leader() != null && standing.leader().name().equals(name);
  }

  /** Why it is not ready, or null if it is. */
  @Nullable String obstacle() {
    if (name.isEmpty()) {
      return "It belongs to no cluster; run `caucus init` or `caucus replace`.";
    } else if (!servesLocks || (standing != null && standing.ready())) {
      return null;
    } else if (standing == null) {
      return "It is waiting out a former lease.";
    } else if (standing.draining()) {
      return "It is drained; restart it, or run `caucus drain --undo`.";
    } else if (standing.relearning()) {
      return "It has lost its stored state, and is learning the terms in use from the others.";
    }
    return standing.leader() == null
        ? "It knows of no leader; see `caucus status`."
        : "It has no lease from a majority yet; see `caucus status`.";
  }
}
