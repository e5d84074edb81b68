package dev.caucus.cli;

import dev.caucus.console.Output;
import dev.caucus.machine.Setup;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.Ending;
import dev.caucus.tracefile.Explainer;
import dev.caucus.tracefile.TraceWriter;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the steps of one run to the file of --trace and the text of --explain, if asked for. */
final class Recording implements Consumer<Step>, AutoCloseable {
  private final @Nullable TraceWriter writer;
  private final @Nullable Explainer explainer;

  Recording(@Nullable Path trace, boolean explain, Setup setup, String origin, Output out) {
    writer = trace == null ? null : TraceWriter.open(trace, setup, origin);
    // Under --json, standard output is for the one object alone.
    explainer = explain ? new Explainer(out.isJson() ? out::progress : out::line) : null;
  }

  @Override
  public void accept(Step step) {
    if (writer != null) {
      writer.accept(step);
    }
    if (explainer != null) {
      explainer.accept(step);
    }
  }

  void end(Ending ending) {
    if (writer != null) {
      writer.end(ending);
    }
  }

  @Override
  public void close() {
    if (writer != null) {
      writer.close();
    }
  }
}
