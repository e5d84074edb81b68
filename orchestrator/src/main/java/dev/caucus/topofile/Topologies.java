package dev.caucus.topofile;

import dev.caucus.machine.Topology;
import dev.caucus.topology.Generators;

/** Turns the value of {@code --topology} into a topology. */
public final class Topologies {
  private Topologies() {}

  /** The text is a generator, such as {@code ring:8}, or a file's path. */
  public static Topology read(String text, long seed) {
    // Files have a class of their own, so that a generator loads no parser.
    return Generators.isGenerator(text) ? Generators.generate(text, seed) : TopologyFile.read(text);
  }
}
