package dev.caucus.cli;

import static dev.caucus.cli.RunPrinter.counted;

import dev.caucus.check.CheckResult;
import dev.caucus.check.Progress;
import dev.caucus.check.Property;
import dev.caucus.check.Violation;
import dev.caucus.console.Json;
import dev.caucus.console.Output;
import dev.caucus.console.Table;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Setup;
import dev.caucus.tracefile.Explainer;
import dev.caucus.tracefile.Narrator;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Tells people, or a program, what a check found. */
final class CheckPrinter {
  private final Output out;
  private final Algorithm algorithm;

  CheckPrinter(Output out, Algorithm algorithm) {
    this.out = out;
    this.algorithm = algorithm;
  }

  void properties() {
    List<Property> properties = Property.of(algorithm);
    Table table = new Table("PROPERTY", "CHECKED", "MEANING");
    for (Property one : properties) {
      table.row(one.name(), one.promised() ? "by default" : "on request", one.description());
    }
    out.table(table);
    out.json(
        Json.object(
            "algorithm",
            algorithm.name(),
            "properties",
            properties.stream().map(CheckPrinter::json).toList()));
  }

  void progress(Progress progress) {
    out.progress(amount(progress) + " so far");
  }

  void result(Setup setup, CheckResult result) {
    out.json(json(setup, result));
    Violation violation = result.violation();
    if (violation != null) {
      out.line("Counter-example:");
      violation.steps().forEach(new Explainer(out::line));
      out.line("");
      out.line("Violation of " + violation.property() + ". " + violation.problem());
      out.line("Found after " + amount(result.progress()) + ".");
      return;
    }
    verdict(result).forEach(out::line);
    fact("Searched", List.of(amount(result.progress())));
    if (algorithm.timing() != Algorithm.Timing.CLOCKS) {
      fact("Ends judged", List.of(RunPrinter.number((double) result.progress().endings())));
    }
    fact("Checked", result.properties());
    fact("Not checked", unchecked(result));
    fact("Leaders seen", result.leaders());
    fact("Announced", result.announcements());
  }

  private List<String> verdict(CheckResult result) {
    if (result.complete()) {
      return List.of("No violation. The search is complete: it covers every order of events.");
    }
    String why =
        switch (result.stop()) {
          case STATE_LIMIT -> "it stopped at the limit of states (--max-states)";
          case MEMORY_LIMIT -> "it stopped at the limit of memory (--max-memory)";
          case DEPTH_LIMIT -> "runs go on and on, as when a counter only grows";
          default -> "it stopped at the horizon (--horizon)";
        };
    String covered =
        algorithm.timing() == Algorithm.Timing.CLOCKS
            ? "%s reads clocks, so this is no proof. Departures from the punctual schedule: %s."
                .formatted(algorithm.name(), departures(result))
            : "Every run was followed for %s; with fewer nodes, initiators or faults it may finish."
                .formatted(counted(result.progress().depth(), "step"));
    return List.of("No violation found, but the search is incomplete: " + why + ".", covered);
  }

  private static String departures(CheckResult result) {
    int depth = result.progress().depth();
    if (result.stop() == CheckResult.Stop.HORIZON) {
      return "all were tried";
    }
    return depth == 0
        ? "a sample of single ones was tried"
        : "all were tried up to " + depth + " in a run";
  }

  private List<String> unchecked(CheckResult result) {
    return Property.of(algorithm).stream()
        .map(Property::name)
        .filter(name -> !result.properties().contains(name))
        .toList();
  }

  private void fact(String label, Collection<String> values) {
    if (!values.isEmpty()) {
      out.line("%-14s%s".formatted(label, String.join(", ", values)));
    }
  }

  private static String amount(Progress progress) {
    return String.format(
        Locale.ROOT,
        "%s and %s in %.2f s",
        counted(progress.states(), "state"),
        counted(progress.transitions(), "transition"),
        progress.elapsed().toNanos() / 1e9);
  }

  private Map<String, ?> json(Setup setup, CheckResult result) {
    Violation violation = result.violation();
    return Json.object(
        "ok",
        result.ok(),
        "complete",
        result.complete(),
        "states",
        result.states(),
        "violation",
        violation == null ? null : json(violation),
        "algorithm",
        algorithm.name(),
        "nodes",
        setup.nodes().size(),
        "stop",
        result.stop().name().toLowerCase(Locale.ROOT).replace('_', '-'),
        "transitions",
        result.progress().transitions(),
        "endings",
        result.progress().endings(),
        "depth",
        result.progress().depth(),
        "properties",
        result.properties(),
        "leaders",
        result.leaders(),
        "announcements",
        result.announcements(),
        "elapsedMs",
        result.progress().elapsed().toNanos() / 1e6);
  }

  private static Map<String, ?> json(Violation violation) {
    List<String> steps =
        violation.steps().stream()
            .map(new Narrator()::narrate)
            .filter(told -> told.number() > 0)
            .map(Narrator.Narration::headline)
            .toList();
    return Json.object(
        "property", violation.property(), "problem", violation.problem(), "steps", steps);
  }

  private static Map<String, ?> json(Property property) {
    return Json.object(
        "name", property.name(),
        "description", property.description(),
        "promised", property.promised());
  }
}
