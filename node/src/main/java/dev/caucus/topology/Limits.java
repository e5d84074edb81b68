package dev.caucus.topology;

import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import java.util.Locale;

/** Refuses a topology that is too large. */
public final class Limits {
  private Limits() {}

  static void checkNodes(long count) {
    check(count, Topology.MAX_NODES, "nodes");
  }

  public static void checkLinks(long count) {
    check(count, Topology.MAX_LINKS, "links");
  }

  private static void check(long count, int limit, String things) {
    if (count > limit) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "The topology is past the limit of %,d %s; use a smaller one.",
              limit,
              things));
    }
  }
}
