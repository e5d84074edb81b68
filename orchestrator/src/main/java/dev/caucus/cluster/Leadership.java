package dev.caucus.cluster;

import org.jspecify.annotations.Nullable;

/**
 * Who leads in one election, as the nodes report it.
 *
 * @param term 0 if there is no leader, or the algorithm has no terms
 */
public record Leadership(String algorithm, @Nullable String leader, long term) {
  /** The election that every cluster runs. */
  public static final String SERVICE = "quorum-bully";

  public boolean isService() {
    return algorithm.equals(SERVICE);
  }
}
