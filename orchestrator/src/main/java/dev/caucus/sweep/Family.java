package dev.caucus.sweep;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Generators;
import dev.caucus.topology.Names;

/** A generator whose size is left open: {@code ring}, or with N for the size, {@code grid:4xN}. */
public record Family(String text) {
  public Family {
    boolean open = !text.contains(":") || text.matches("[^:]*:(N|NxN|Nx\\d+|\\d+xN)");
    if (!open || !Generators.isGenerator(text + ":")) {
      throw new InputException(
          Names.quote(text)
              + " leaves no size open for --sizes; give a generator such as shuffled-ring, random"
              + " or grid:NxN.");
    }
  }

  /** The value of --topology for that size. */
  public String at(int size) {
    return text.contains(":") ? text.replace("N", Integer.toString(size)) : text + ":" + size;
  }
}
