package dev.caucus.cli;

import dev.caucus.check.CheckOptions;
import dev.caucus.check.CheckResult;
import dev.caucus.check.Checker;
import dev.caucus.check.Violation;
import dev.caucus.console.Shell;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Setup;
import dev.caucus.tracefile.Ending;
import dev.caucus.tracefile.TraceWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "A violation is printed as the shortest run that leads to it. For example:",
      "  caucus check franklin --topology ring:3,1,4,5,2",
      "  caucus check bully --topology complete:3 --crashes 1 --restarts 1",
      "  caucus check bully --topology complete:2 --restarts 1 --property one-leader"
    })
final class CheckCommand extends BaseCommand {
  @Mixin private RunOptions options;

  @Option(
      names = "--crashes",
      paramLabel = "N",
      order = 10,
      description = "Allow up to N crashes in a run. The default is enough for --restarts.")
  private @Nullable Integer crashes;

  @Option(
      names = "--restarts",
      paramLabel = "N",
      order = 11,
      description = "Allow up to N restarts of nodes that are down.")
  private int restarts;

  @Option(
      names = "--down",
      paramLabel = "NODE",
      split = ",",
      order = 12,
      description = "The nodes that are down from the start.")
  private List<String> down = new ArrayList<>();

  @Option(
      names = "--false-suspicions",
      paramLabel = "N",
      order = 13,
      description = "Let the failure detector give up on a healthy peer up to N times.")
  private int falseSuspicions;

  @Option(
      names = "--property",
      paramLabel = "NAME",
      split = ",",
      order = 14,
      description = "Check only these. The default is all that the algorithm promises.")
  private List<String> properties = new ArrayList<>();

  @Option(
      names = "--list-properties",
      order = 15,
      description = "List the choices for --property, and check nothing.")
  private boolean listProperties;

  @Option(
      names = "--max-states",
      paramLabel = "N",
      order = 16,
      description = "Stop after N states. The default is 10 million, or 200,000 with clocks.")
  private @Nullable Integer maxStates;

  @Option(
      names = "--max-memory",
      paramLabel = "MIB",
      order = 17,
      description = "Stop when the heap holds so much. The default and the most is 60%% of it.")
  private int maxMebibytes = Integer.MAX_VALUE;

  @Option(
      names = "--horizon",
      paramLabel = "D",
      order = 18,
      description = "How long each run lasts, if the algorithm reads clocks. Default: 4 leases.")
  private @Nullable Duration horizon;

  @Override
  public Integer call() {
    CheckPrinter printer = new CheckPrinter(out(), options.algorithm());
    if (listProperties) {
      printer.properties();
      return OK;
    }
    Setup setup = options.setup();
    Optional<Path> trace = options.trace();
    CheckResult result;
    try (var unused = options.watchForLoops(out())) {
      result = Checker.check(setup, checkOptions().onProgress(printer::progress));
    }
    Violation violation = result.violation();
    if (trace.isPresent() && violation != null) {
      write(trace.get(), setup, violation);
    }
    printer.result(setup, result);
    if (trace.isPresent() && violation == null) {
      out().progress("There is no counter-example, so " + trace.get() + " was not written.");
    } else if (trace.isPresent()) {
      out().line("To watch it: caucus view " + Shell.quote(trace.get().toString()));
    }
    return result.ok() ? OK : FAILED;
  }

  private CheckOptions checkOptions() {
    int enoughCrashes = Math.max(0, atLeast(0, restarts, "--restarts") - down.size());
    CheckOptions chosen =
        new CheckOptions()
            .crashes(atLeast(0, Objects.requireNonNullElse(crashes, enoughCrashes), "--crashes"))
            .restarts(restarts)
            .falseSuspicions(atLeast(0, falseSuspicions, "--false-suspicions"))
            .down(down.toArray(String[]::new))
            .properties(properties.toArray(String[]::new))
            .maxMemoryBytes((long) atLeast(1, maxMebibytes, "--max-memory") << 20);
    if (maxStates != null) {
      chosen.maxStates(atLeast(1, maxStates, "--max-states"));
    }
    return horizon == null ? chosen : chosen.horizon(horizon);
  }

  private static int atLeast(int least, int value, String option) {
    if (value < least) {
      throw new InputException("%s is %s; give at least %s.".formatted(option, value, least));
    }
    return value;
  }

  private static void write(Path file, Setup setup, Violation violation) {
    try (TraceWriter writer = TraceWriter.open(file, setup, "counter-example")) {
      violation.steps().forEach(writer);
      writer.end(Ending.violation(violation.property(), violation.problem()));
    }
  }
}
