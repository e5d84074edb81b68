package dev.caucus.machine;

/**
 * One process of a run. Algorithms compare ids, people read names, and hosts use the index.
 *
 * @param index the position in {@link Setup#processes()}
 * @param id distinct within a run; negative only for a helper, such as the star's server
 */
public record NodeId(int index, long id, String name) implements Comparable<NodeId> {
  public boolean outranks(NodeId other) {
    return id > other.id;
  }

  public boolean isHelper() {
    return id < 0;
  }

  @Override
  public int compareTo(NodeId other) {
    return Long.compare(id, other.id);
  }

  @Override
  public boolean equals(Object other) {
    return this == other || (other instanceof NodeId node && id == node.id);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }

  @Override
  public String toString() {
    return name;
  }
}
