package dev.caucus.cli;

import dev.caucus.catalog.Catalog;
import dev.caucus.machine.Algorithm;
import java.io.File;
import java.util.Iterator;
import java.util.List;

/** The names of the built-in algorithms, for help texts and the shell's completion. */
final class AlgorithmNames implements Iterable<String> {
  /** Splits at commas, unless they are part of a file's name. */
  static List<String> split(String text) {
    return new File(text).isFile() ? List.of(text) : List.of(text.split(",", -1));
  }

  @Override
  public Iterator<String> iterator() {
    return Catalog.all().stream().map(Algorithm::name).iterator();
  }
}
