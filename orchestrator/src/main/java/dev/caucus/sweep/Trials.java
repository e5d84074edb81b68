package dev.caucus.sweep;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Setup;
import dev.caucus.sim.Seeds;
import dev.caucus.sim.Simulation;
import dev.caucus.topofile.Topologies;
import dev.caucus.topology.Generators;
import dev.caucus.trace.RunSummary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.UnaryOperator;

/**
 * One algorithm on one topology, to be run under many seeds. A random topology is drawn anew from
 * each seed, so that the seed alone replays its run.
 */
public record Trials(
    Algorithm algorithm, String topology, List<String> initiators, Map<String, String> settings) {
  private static final long HEAP_BYTES_PER_NODE_OR_LINK = 400;

  /**
   * What the runs came to.
   *
   * @param sample the setup of the first seed
   * @param bound the highest of any seed's network
   */
  public record Result(Setup sample, Seeds seeds, Optional<Algorithm.Bound> bound) {}

  /**
   * Simulates consecutive seeds, on all cores.
   *
   * @param options applied to each run, on any thread
   * @param afterEach called when a run is over, on any thread
   */
  public Result run(
      long firstSeed, long runs, UnaryOperator<Simulation.Builder> options, Runnable afterEach) {
    Setup sample = setup(firstSeed);
    Optional<Algorithm.Bound> bound = algorithm.bound(sample);
    DoubleAccumulator highestBound =
        new DoubleAccumulator(Math::max, bound.map(Algorithm.Bound::messages).orElse(0.0));
    Seeds seeds =
        Seeds.search(
            firstSeed,
            runs,
            threadsThatFit(sample),
            seed -> {
              Setup setup = sample;
              if (seed != firstSeed && Generators.isGenerator(topology)) {
                setup = setup(seed);
                algorithm.bound(setup).ifPresent(own -> highestBound.accumulate(own.messages()));
              }
              RunSummary summary = options.apply(Simulation.of(setup).seed(seed)).build().run();
              afterEach.run();
              return summary;
            });
    return new Result(
        sample,
        seeds,
        bound.map(first -> new Algorithm.Bound(first.formula(), highestBound.get())));
  }

  private Setup setup(long seed) {
    return Setup.of(algorithm, Topologies.read(topology, seed), initiators, settings);
  }

  private static int threadsThatFit(Setup setup) {
    long size = (long) setup.processes().size() + setup.topology().linkCount();
    Runtime runtime = Runtime.getRuntime();
    long fitting = runtime.maxMemory() / (2 * HEAP_BYTES_PER_NODE_OR_LINK * size);
    return Math.clamp(fitting, 1, runtime.availableProcessors());
  }
}
