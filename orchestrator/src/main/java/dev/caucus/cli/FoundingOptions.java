package dev.caucus.cli;

import dev.caucus.machine.Topology;
import dev.caucus.topofile.Topologies;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code up} and {@code init} share. */
final class FoundingOptions {
  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 800,
      description = "For a random topology (default: 1).")
  private long seed = 1;

  @Option(
      names = "--term-above",
      paramLabel = "N",
      order = 801,
      description =
          "After stored state was lost: a term above all that were used, so that fences keep rising.")
  private @Nullable Long termAbove;

  Topology read(String topology) {
    return Topologies.read(topology, seed);
  }

  OptionalLong termAbove() {
    return termAbove == null ? OptionalLong.empty() : OptionalLong.of(termAbove);
  }
}
