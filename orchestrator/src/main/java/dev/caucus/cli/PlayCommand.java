package dev.caucus.cli;

import dev.caucus.console.Json;
import dev.caucus.machine.InputException;
import dev.caucus.scenario.LiveTheatre;
import dev.caucus.scenario.Player;
import dev.caucus.scenario.Player.Played;
import dev.caucus.scenario.Scenario;
import dev.caucus.scenario.SimulatedStage;
import dev.caucus.scenario.Stage;
import dev.caucus.scenario.Transcript;
import dev.caucus.tracefile.Ending;
import dev.caucus.tracefile.OutputFiles;
import dev.caucus.tracefile.TraceWriter;
import dev.caucus.usercode.LoopWatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Prints a transcript, and exits 1 if an expectation or a run fails. A scenario reads:",
      "  run bully --topology complete:4 --initiators 1",
      "  crash 4",
      "  crash 3 once it has sent two OK",
      "  expect leader 2",
      "See docs/scenarios.md, and the lessons in examples/scenarios."
    })
final class PlayCommand extends BaseCommand {
  @Parameters(paramLabel = "SCENARIO", description = "The scenario's file.")
  private Path file;

  @Option(
      names = "--live",
      order = 1,
      description = "Play it on real processes, in a cluster that is started for the purpose.")
  private boolean live;

  @Option(names = "--only", paramLabel = "N", order = 2, description = "Play only the Nth run.")
  private @Nullable Integer only;

  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 3,
      description = "Simulate under this random schedule, not under the scenario's own.")
  private @Nullable Long seed;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      order = 4,
      description = "Write the steps of one run to a file, for `caucus view`.")
  private @Nullable Path trace;

  @Option(names = "--explain", order = 5, description = "Put every step in the transcript.")
  private boolean explain;

  @Override
  public Integer call() throws IOException {
    if (live && seed != null) {
      throw new InputException("No seed fixes the order of live events; leave out --seed.");
    }
    List<Scenario.Run> runs = chosen(Scenario.read(file).runs());
    if (trace != null) {
      OutputFiles.requireWritable(TraceWriter.requireName(trace), file);
      if (runs.size() > 1) {
        throw new InputException(
            "A trace holds one run, and %s has %s; choose one, as in --only 1."
                .formatted(file, runs.size()));
      }
    }
    return live
        ? LiveTheatre.with(runs, out()::progress, stages -> play(runs, stages, "live"))
        : play(runs, SimulatedStage::new, "simulated");
  }

  private List<Scenario.Run> chosen(List<Scenario.Run> all) {
    if (only != null && (only < 1 || only > all.size())) {
      throw new InputException(
          "%s has no run %s; give --only a number from 1 to %s.".formatted(file, only, all.size()));
    }
    List<Scenario.Run> runs = only == null ? all : List.of(all.get(only - 1));
    Long other = seed;
    return other == null ? runs : runs.stream().map(run -> run.withSeed(other)).toList();
  }

  private int play(List<Scenario.Run> runs, Stage.Factory stages, String host) {
    List<String> lines = new ArrayList<>();
    Transcript transcript = new Transcript(out().isJson() ? lines::add : out()::line, explain);
    List<Played> played = new ArrayList<>();
    for (Scenario.Run run : runs) {
      String origin = host + ", from " + file.getFileName();
      try (Recording recording = new Recording(trace, false, run.setup(), origin, out());
          var unused = new LoopWatch(run.classes().keySet(), out()::progress)) {
        played.add(Player.play(run, stages, transcript, recording));
        recording.end(Ending.of(played.getLast().summary()));
      }
    }
    List<String> failures = played.stream().flatMap(run -> run.failures().stream()).toList();
    out()
        .json(
            Json.object(
                "ok",
                failures.isEmpty(),
                "runs",
                played.stream().map(run -> RunPrinter.json(run.summary())).toList(),
                "failures",
                failures,
                "transcript",
                lines));
    failures.forEach(out()::error);
    return failures.isEmpty() ? OK : FAILED;
  }
}
