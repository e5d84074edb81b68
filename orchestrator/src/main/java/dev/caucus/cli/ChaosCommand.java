package dev.caucus.cli;

import dev.caucus.chaos.Blow;
import dev.caucus.chaos.Chaos;
import dev.caucus.chaos.History;
import dev.caucus.chaos.Judge;
import dev.caucus.client.LockClient;
import dev.caucus.cluster.Cluster;
import dev.caucus.console.Json;
import dev.caucus.console.Table;
import dev.caucus.machine.Durations;
import dev.caucus.machine.InputException;
import dev.caucus.tracefile.OutputFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Runs lock clients while it kills, pauses and partitions the voters, and judges from"
            + " outside: never a holder too many, fences that rise, one leader at a time, and"
            + " progress after each fault. Real holders lose their locks too, so use a cluster"
            + " that can be spared. It leaves the cluster whole.")
final class ChaosCommand extends BaseCommand {
  // The history is kept in memory.
  private static final Duration LONGEST = Duration.ofHours(6);
  private static final int VIOLATIONS_SHOWN = 20;

  @Option(
      names = "--duration",
      paramLabel = "D",
      description = "How long, up to 6h. The default is 30s.")
  private Duration duration = Duration.ofSeconds(30);

  @Option(names = "--seed", paramLabel = "N", description = "Fixes the faults. The default is 1.")
  private long seed = 1;

  @Option(
      names = "--faults",
      paramLabel = "KIND",
      split = ",",
      description = "Only these of ${COMPLETION-CANDIDATES}.")
  private List<Blow> blows = new ArrayList<>();

  @Option(
      names = "--history",
      paramLabel = "FILE",
      description = "Where to save what was seen. The default is chaos.jsonl in $$CAUCUS_HOME.")
  private @Nullable Path file;

  @Mixin ClusterOptions where;

  @Override
  public Integer call() {
    if (duration.compareTo(LONGEST) > 0) {
      throw new InputException("--duration is over 6h; run chaos several times instead.");
    }
    // The clients would warn of every outage that is dealt on purpose.
    System.setProperty("org.slf4j.simpleLogger.log." + LockClient.class.getName(), "error");
    try (Cluster cluster = where.connect(environment())) {
      Path saved =
          file != null
              ? file
              : cluster.home().map(home -> home.root()).orElse(Path.of("")).resolve("chaos.jsonl");
      OutputFiles.requireWritable(saved);
      History history =
          new Chaos(cluster, blows, seed)
              .run(where.access(environment()).credentials(), duration, this::show);
      history.save(saved, seed);
      int status = report(history, saved);
      cluster.awaitReady(cluster.electionTime());
      return status;
    }
  }

  private void show(History.Fault fault) {
    out()
        .progress(
            "%7ss  %s".formatted(Duration.ofNanos(fault.from()).toSeconds(), fault.description()));
  }

  private int report(History history, Path saved) {
    List<String> violations = Judge.violations(history);
    Duration outage = Judge.worstOutage(history).truncatedTo(ChronoUnit.MILLIS);
    long lost = history.holds().stream().filter(History.Hold::lost).count();
    Map<String, Integer> kinds = new TreeMap<>();
    history.faults().forEach(fault -> kinds.merge(fault.kind(), 1, Integer::sum));
    List<String> counts =
        kinds.entrySet().stream().map(kind -> kind.getValue() + " " + kind.getKey()).toList();
    Table table =
        new Table("faults", history.faults().size() + " (" + String.join(", ", counts) + ")");
    table.row(
        "grants", RunPrinter.number(history.holds().size()) + ", of which " + lost + " were lost");
    table.row("reigns", history.reigns().size());
    table.row("worst outage", Durations.format(outage));
    table.row("history", saved);
    out().table(table);
    out().line("");
    violations.stream().limit(VIOLATIONS_SHOWN).forEach(one -> out().line("FAILED: " + one));
    if (violations.isEmpty()) {
      out().line("Every promise held.");
    }
    out()
        .json(
            Json.object(
                "ok",
                violations.isEmpty(),
                "seed",
                seed,
                "faults",
                history.faults().size(),
                "faultsByKind",
                kinds,
                "grants",
                history.holds().size(),
                "lost",
                lost,
                "reigns",
                history.reigns().size(),
                "worstOutageMs",
                outage.toMillis(),
                "history",
                saved.toString(),
                "violations",
                violations));
    return violations.isEmpty() ? OK : FAILED;
  }
}
