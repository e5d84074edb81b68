package dev.caucus.tracefile;

import dev.caucus.catalog.Catalog;
import dev.caucus.machine.Setup;
import dev.caucus.sim.Simulation;
import dev.caucus.topology.Generators;
import dev.caucus.trace.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Traces for tests: simulated ones, and short ones written by hand. */
public final class SampleTraces {
  public static final String HEADER =
      "{'format':'caucus-trace','version':1,'algorithm':'x','shape':'ring','nodes':['a','b']}";
  public static final String A_SENDS =
      "{'kind':'start','node':'a','sent':[{'id':7,'to':'b','type':'PING','counted':true}]}";
  public static final String B_RECEIVES = "{'kind':'receive','node':'b','message':7}";
  public static final String END = "{'kind':'end','ok':true}";

  private SampleTraces() {}

  /** All that a file holds. */
  record Contents(Header header, List<Step> steps, @Nullable Ending ending) {}

  /** Writes lines of JSON in which ' stands for ". */
  public static Path write(Path folder, String... lines) throws IOException {
    return Files.writeString(
        folder.resolve("run.jsonl"), String.join("\n", lines).replace('\'', '"') + "\n");
  }

  static Contents simulate(Path file, String algorithm, String topology, boolean faults) {
    Setup setup = Setup.of(Catalog.named(algorithm), Generators.generate(topology, 3));
    List<Step> steps = new ArrayList<>();
    try (TraceWriter writer = TraceWriter.open(file, setup, "test")) {
      var builder = Simulation.of(setup).seed(3).steps(writer.andThen(steps::add));
      Ending ending = Ending.of((faults ? builder.faults() : builder).build().run());
      writer.end(ending);
      return new Contents(Header.of(setup, "test"), steps, ending);
    }
  }

  static Contents read(Path file) {
    List<Step> steps = new ArrayList<>();
    return TraceReader.read(
        file,
        header ->
            new TraceReader.Listener<Contents>() {
              @Override
              public void accept(Step step) {
                steps.add(step);
              }

              @Override
              public Contents finish(@Nullable Ending ending) {
                return new Contents(header, steps, ending);
              }
            });
  }
}
