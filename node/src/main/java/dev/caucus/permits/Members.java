package dev.caucus.permits;

import java.util.List;
import java.util.stream.IntStream;

/** The voters that take part in an epoch, by rank. */
record Members(List<Integer> ranks) {
  static final Members NONE = new Members(List.of());

  static Members withTenure(List<Long> tenures) {
    return new Members(
        IntStream.range(0, tenures.size())
            .filter(rank -> tenures.get(rank) != PermitMessage.NO_TENURE)
            .boxed()
            .toList());
  }

  /** B8. Java specifies the hash of a string, so every node finds the same home. */
  int home(String lock) {
    return ranks.get(Math.floorMod(lock.hashCode(), ranks.size()));
  }
}
