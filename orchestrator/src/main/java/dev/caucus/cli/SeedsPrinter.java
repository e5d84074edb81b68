package dev.caucus.cli;

import static dev.caucus.cli.RunPrinter.counted;
import static dev.caucus.cli.RunPrinter.number;

import dev.caucus.console.Json;
import dev.caucus.console.Output;
import dev.caucus.console.Table;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Values;
import dev.caucus.sim.Seeds;
import dev.caucus.sweep.SweepRow;
import dev.caucus.sweep.Trials;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints what many simulated runs came to, with the command that replays each that failed. */
final class SeedsPrinter {
  private static final int MOST_FAILURES_SHOWN = 20;

  private final Output out;
  private final List<FailedRun> failures = new ArrayList<>();

  private record FailedRun(long seed, String problem, String replay) {}

  SeedsPrinter(Output out) {
    this.out = out;
  }

  /** The command lacks only the seed. */
  void noteFailures(Seeds seeds, String command) {
    seeds
        .failures()
        .forEach(
            (seed, problem) ->
                failures.add(new FailedRun(seed, problem, command + " --seed " + seed)));
  }

  /** Returns the exit status. */
  int printSearch(Trials.Result result, boolean withFaults) {
    LongSummaryStatistics messages = result.seeds().messages();
    String algorithm = result.sample().algorithm().name();
    int nodes = result.sample().nodes().size();
    Table facts = new Table("algorithm", algorithm + " on " + counted(nodes, "node"));
    facts.row(
        "messages",
        "best %s, mean %s, worst %s"
            .formatted(
                number((double) messages.getMin()),
                number(messages.getAverage()),
                number((double) messages.getMax())));
    String proviso = withFaults ? ", without faults" : "";
    result
        .bound()
        .ifPresent(
            bound -> facts.row("bound", RunPrinter.describe(bound, result.sample()) + proviso));
    out.table(facts);
    return conclude(
        messages.getCount(),
        Json.object(
            "algorithm", algorithm,
            "nodes", nodes,
            "best", messages.getMin(),
            "mean", messages.getAverage(),
            "worst", messages.getMax(),
            "bound", result.bound().map(Algorithm.Bound::messages).orElse(null)));
  }

  /** Returns the exit status. */
  int printSweep(List<SweepRow> rows) {
    Table table = new Table("ALGORITHM", "NODES", "BEST", "MEAN", "WORST", "BOUND", "FORMULA");
    for (SweepRow row : rows) {
      table.row(
          row.algorithm(),
          number(row.nodes()),
          number((double) row.best()),
          number(row.mean()),
          number((double) row.worst()),
          row.bound() == null ? null : number(Objects.requireNonNull(row.bound())),
          row.formula());
    }
    out.table(table);
    return conclude(
        rows.stream().mapToLong(SweepRow::runs).sum(), Json.object("rows", Values.plain(rows)));
  }

  private int conclude(long runs, Map<String, @Nullable Object> details) {
    Map<String, @Nullable Object> json =
        Json.object(
            "ok", failures.isEmpty(),
            "runs", runs,
            "failingSeeds", failures.stream().map(FailedRun::seed).distinct().toList(),
            "failures", Values.plain(failures));
    json.putAll(details);
    out.json(json);
    out.line("");
    for (FailedRun failure : failures.stream().limit(MOST_FAILURES_SHOWN).toList()) {
      out.line("Seed " + failure.seed() + ": " + failure.problem());
      out.line("  " + failure.replay() + " --explain");
    }
    if (failures.size() > MOST_FAILURES_SHOWN) {
      out.line("... and " + (failures.size() - MOST_FAILURES_SHOWN) + " more; --json has all.");
    }
    out.line(
        failures.isEmpty()
            ? counted(runs, "run") + ", and none failed."
            : "FAILED: " + number(failures.size()) + " of " + counted(runs, "run") + ".");
    return failures.isEmpty() ? BaseCommand.OK : BaseCommand.FAILED;
  }
}
