package dev.caucus.cli;

import static dev.caucus.cli.RunPrinter.counted;
import static java.util.stream.Collectors.joining;

import dev.caucus.console.Json;
import dev.caucus.console.Shell;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Setup;
import dev.caucus.sim.Simulation;
import dev.caucus.sweep.Family;
import dev.caucus.sweep.SweepRow;
import dev.caucus.sweep.Trials;
import dev.caucus.trace.RunSummary;
import dev.caucus.tracefile.Ending;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "The seed fixes the run and its trace. For example:",
      "  caucus simulate franklin --topology ring:3,1,4,5,2 --explain",
      "  caucus simulate bully --topology complete:5 --faults --runs 10000",
      "  caucus simulate chang-roberts,franklin --topology shuffled-ring --sizes 10,100,1000"
    })
final class SimulateCommand extends BaseCommand {
  private static final long RUNS_AT_EACH_SIZE = 20;

  enum Schedule {
    RANDOM,
    FIFO
  }

  @Mixin private RunOptions options;

  @Option(
      names = "--schedule",
      paramLabel = "random|fifo",
      order = 10,
      description = "With fifo, nodes start in listed order and the oldest message arrives first.")
  private Schedule schedule = Schedule.RANDOM;

  @Option(
      names = "--faults",
      order = 11,
      description = "Inject the faults that the algorithm tolerates, heal, and demand progress.")
  private boolean faults;

  @Option(
      names = "--runs",
      paramLabel = "N",
      order = 12,
      description = "Try N seeds, from --seed on, on all cores. A sweep's default is 20.")
  private @Nullable Long runs;

  @Option(
      names = "--sizes",
      paramLabel = "N",
      split = ",",
      order = 13,
      description = "Sweep these sizes of a generator, for one algorithm or a list with commas.")
  private List<Integer> sizes = new ArrayList<>();

  @Option(
      names = "--csv",
      paramLabel = "FILE",
      order = 14,
      description = "Also write the sweep as CSV.")
  private @Nullable Path csv;

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      order = 15,
      description = "Give a run up as endless after N steps. The default grows with the network.")
  private @Nullable Long maxSteps;

  @Override
  public Integer call() {
    refuseWhatCannotBeCombined();
    try (var unused = options.watchForLoops(out())) {
      if (!sizes.isEmpty()) {
        return sweep(Objects.requireNonNullElse(runs, RUNS_AT_EACH_SIZE));
      }
      return runs == null ? runOnce() : runMany(runs);
    }
  }

  private void refuseWhatCannotBeCombined() {
    refuseIf(runs != null && runs < 1, "--runs is below 1; give the number of seeds to try.");
    refuseIf(maxSteps != null && maxSteps < 1, "--max-steps is below 1; give a number of steps.");
    refuseIf(
        options.wantsSteps() && (runs != null || !sizes.isEmpty()),
        "--trace and --explain follow one run; leave out --runs and --sizes, and give its --seed.");
    refuseIf(
        sizes.isEmpty() && (csv != null || options.algorithms().size() > 1),
        "--csv and a list of algorithms are for a sweep; add sizes, as in --sizes 10,100,1000.");
    refuseIf(
        !sizes.isEmpty() && options.topologyText().isEmpty(),
        "Give a generator without its size, such as --topology shuffled-ring.");
  }

  private int runOnce() {
    Setup setup = options.setup();
    Simulation.Builder builder = configure(Simulation.of(setup).seed(options.seed()));
    RunSummary summary;
    try (Recording recording = options.record(setup, origin(), out())) {
      Simulation simulation = (options.wantsSteps() ? builder.steps(recording) : builder).build();
      try (var unused = new Ticker(out(), () -> counted(simulation.steps(), "step") + " so far")) {
        summary = simulation.run();
      }
      recording.end(Ending.of(summary));
    }
    if (options.explains()) {
      out().line("");
    }
    return RunPrinter.print(summary, Json.object("seed", options.seed()), out());
  }

  private int runMany(long count) {
    Trials trials =
        new Trials(
            options.algorithm(),
            options.requiredTopology(),
            options.initiators(),
            options.settings());
    SeedsPrinter printer = new SeedsPrinter(out());
    return printer.printSearch(run(trials, count, printer), faults);
  }

  private int sweep(long count) {
    Family family = new Family(options.requiredTopology());
    Path file = csv == null ? null : options.writable(csv);
    SeedsPrinter printer = new SeedsPrinter(out());
    List<SweepRow> rows = new ArrayList<>();
    for (Algorithm algorithm : options.algorithms()) {
      Map<String, String> settings = settingsFor(algorithm);
      for (int size : sizes) {
        Trials trials = new Trials(algorithm, family.at(size), options.initiators(), settings);
        rows.add(SweepRow.of(family, run(trials, count, printer)));
      }
    }
    if (file != null) {
      SweepRow.writeCsv(rows, file);
    }
    return printer.printSweep(rows);
  }

  /** Leaves out the settings that are meant for the sweep's other algorithms. */
  private Map<String, String> settingsFor(Algorithm algorithm) {
    Map<String, String> settings = new TreeMap<>(options.settings());
    List<String> own = algorithm.parameters().stream().map(Parameter::name).toList();
    options.algorithms().stream()
        .flatMap(other -> other.parameters().stream().map(Parameter::name))
        .filter(name -> !own.contains(name))
        .forEach(settings::remove);
    return settings;
  }

  private Trials.Result run(Trials trials, long count, SeedsPrinter printer) {
    LongAdder done = new LongAdder();
    String what = trials.algorithm().name() + " on " + trials.topology();
    try (var unused =
        new Ticker(out(), () -> what + ": " + counted(done.sum(), "run") + " of " + count)) {
      Trials.Result result = trials.run(options.seed(), count, this::configure, done::increment);
      printer.noteFailures(result.seeds(), replayCommand(trials));
      return result;
    }
  }

  private Simulation.Builder configure(Simulation.Builder builder) {
    if (schedule == Schedule.FIFO) {
      builder.fifo();
    }
    if (faults) {
      builder.faults();
    }
    return maxSteps == null ? builder : builder.stepLimit(maxSteps);
  }

  /** Lacks only the seed. */
  private String replayCommand(Trials trials) {
    List<String> arguments =
        new ArrayList<>(
            List.of(options.typedFor(trials.algorithm()), "--topology", trials.topology()));
    if (!trials.initiators().isEmpty()) {
      arguments.addAll(List.of("--initiators", String.join(",", trials.initiators())));
    }
    trials.settings().forEach((name, text) -> arguments.addAll(List.of("--" + name, text)));
    return "caucus simulate "
        + arguments.stream().map(Shell::quote).collect(joining(" "))
        + (schedule == Schedule.FIFO ? " --schedule fifo" : "")
        + (faults ? " --faults" : "")
        + (maxSteps == null ? "" : " --max-steps " + maxSteps);
  }

  private String origin() {
    return "simulated with seed "
        + options.seed()
        + (schedule == Schedule.FIFO ? ", oldest message first" : "")
        + (faults ? ", under faults" : "");
  }

  private static void refuseIf(boolean wrong, String sentence) {
    if (wrong) {
      throw new InputException(sentence);
    }
  }
}
