package dev.caucus.cli;

import static java.util.stream.Collectors.joining;

import dev.caucus.console.Json;
import dev.caucus.console.Output;
import dev.caucus.console.Table;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Setup;
import dev.caucus.trace.RunSummary;
import dev.caucus.tracefile.ValueText;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints a finished run, live or simulated, as JSON or as short tables. */
final class RunPrinter {
  private static final int MOST_ROWS = 40;

  private RunPrinter() {}

  /** Returns the exit status. */
  static int print(RunSummary summary, Output out) {
    return print(summary, Map.of(), out);
  }

  /** The same, with more fields in the JSON. */
  static int print(RunSummary summary, Map<String, ?> moreFields, Output out) {
    if (out.isJson()) {
      Map<String, @Nullable Object> json = json(summary);
      json.putAll(moreFields);
      out.json(json);
    } else {
      printForPeople(summary, out);
    }
    return summary.outcome().ok() ? BaseCommand.OK : BaseCommand.FAILED;
  }

  static Map<String, @Nullable Object> json(RunSummary summary) {
    Setup setup = summary.setup();
    Optional<Algorithm.Bound> bound = setup.algorithm().bound(setup);
    return Json.object(
        "algorithm", setup.algorithm().name(),
        "nodes", setup.nodes().size(),
        "ok", summary.outcome().ok(),
        "leader", summary.agreement().leader(),
        "agreeing", summary.agreement().agreeing(),
        "messages", summary.messages(),
        "total", summary.total(),
        "bound", bound.map(Algorithm.Bound::messages).orElse(null),
        "causalDepth", summary.causalDepth(),
        "elapsedMs", Math.round(elapsedMillis(summary) * 1000) / 1000.0,
        "result", summary.outcome().result(),
        "problem", summary.outcome().problem());
  }

  /** With separators between the thousands, and with decimals only if it has any. */
  static String number(double value) {
    return String.format(Locale.ROOT, value == Math.rint(value) ? "%,.0f" : "%,.1f", value);
  }

  static String describe(Algorithm.Bound bound, Setup setup) {
    return number(bound.messages())
        + " = "
        + bound.formula()
        + ValueText.legend(bound, setup.initiators().size());
  }

  static String counted(long count, String noun) {
    return number((double) count) + " " + noun + (count == 1 ? "" : "s");
  }

  private static void printForPeople(RunSummary summary, Output out) {
    Setup setup = summary.setup();
    Table facts =
        new Table(
            "algorithm", setup.algorithm().name() + " on " + counted(setup.nodes().size(), "node"));
    NodeId leader = summary.agreement().leader();
    if (leader != null) {
      facts.row("leader", leader + ", named by " + counted(summary.agreement().agreeing(), "node"));
    }
    facts.row("messages", messages(summary));
    setup.algorithm().bound(setup).ifPresent(bound -> facts.row("bound", describe(bound, setup)));
    facts.row("causal depth", number((double) summary.causalDepth()));
    facts.row("elapsed", String.format(Locale.ROOT, "%,.1f ms", elapsedMillis(summary)));
    out.table(facts);
    summary.outcome().tables().forEach(table -> print(table, out));
    String problem = summary.outcome().problem();
    if (problem != null) {
      out.line("");
      ("FAILED: " + problem).lines().forEach(out::line);
    }
  }

  private static String messages(RunSummary summary) {
    String byType =
        summary.messages().entrySet().stream()
            .map(type -> number(type.getValue().doubleValue()) + " " + type.getKey())
            .collect(joining(", "));
    return number((double) summary.total()) + (byType.isEmpty() ? "" : " (" + byType + ")");
  }

  private static void print(Outcome.Table given, Output out) {
    out.line("");
    out.line(given.title());
    if (given.columns().isEmpty()) {
      return;
    }
    Table table = new Table(given.columns().toArray(String[]::new));
    given.rows().stream().limit(MOST_ROWS).forEach(row -> table.row(row.toArray()));
    out.table(table);
    if (given.rows().size() > MOST_ROWS) {
      out.line(
          "... and " + counted(given.rows().size() - MOST_ROWS, "more row") + "; --json has all.");
    }
  }

  private static double elapsedMillis(RunSummary summary) {
    return (double) summary.elapsed().toNanos() / 1e6;
  }
}
