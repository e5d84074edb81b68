package dev.caucus.topology;

import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import java.util.List;

/**
 * Collects named nodes and links into a connected topology. Nodes are listed in the order of their
 * first mention. Parallel links keep the lowest cost, and self-loops are dropped.
 */
public final class TopologyBuilder {
  /** No path's total can overflow. */
  private static final double MAX_COST = 1e300;

  private final NameIndex index = new NameIndex();
  private final Links links = new Links();

  /** Adds a node, unless it is already there. */
  public TopologyBuilder node(String name) {
    index.indexOf(name);
    return this;
  }

  /** Adds a link and its ends. The cost holds both ways, unless the other way is given too. */
  public TopologyBuilder link(String from, String to, double cost) {
    checkCost(cost);
    // Math.abs turns -0 into 0.
    links.add(index.indexOf(from), index.indexOf(to), Math.abs(cost));
    return this;
  }

  /** Lets a reader refuse a cost where it stands, before the rest of its link is known. */
  public static void checkCost(double cost) {
    if (!(cost >= 0 && cost <= MAX_COST)) {
      throw new InputException(
          "The cost %s is %s; use a number from 0 to 1e300."
              .formatted(
                  Double.toString(cost).replaceFirst("\\.0$", ""),
                  cost < 0 ? "negative" : "out of range"));
    }
  }

  public Topology build() {
    List<String> names = index.names();
    if (names.isEmpty()) {
      throw new InputException("The graph is empty; give it at least one node.");
    }
    Connectivity.check(names, links);
    return links.among(Names.identify(names));
  }
}
