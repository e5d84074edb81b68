package dev.caucus.machine;

/** The network that an algorithm needs. It is laid over the nodes in their listed order. */
public enum Shape {
  /** Any connected graph: the topology as it was given. */
  GRAPH,
  RING,
  COMPLETE,
  /** The nodes speak only to the algorithm's helpers. */
  STAR;

  public Topology over(Topology given) {
    return switch (this) {
      case GRAPH -> given;
      case RING -> given.asRing();
      case COMPLETE -> given.asComplete();
      case STAR -> given.withoutLinks();
    };
  }
}
