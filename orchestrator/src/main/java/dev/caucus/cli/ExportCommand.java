package dev.caucus.cli;

import dev.caucus.console.Json;
import dev.caucus.tracefile.Export;
import dev.caucus.tracefile.ExportFormat;
import dev.caucus.tracefile.OutputFiles;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Record a trace with --trace FILE on elect, run, simulate, check or play.")
final class ExportCommand extends BaseCommand {
  @Parameters(paramLabel = "TRACE", description = "The trace to convert.")
  private Path trace;

  @Option(
      names = "--format",
      required = true,
      paramLabel = "FORMAT",
      description = "shiviz (a log to upload), mermaid (a sequence diagram) or text (the steps).")
  private ExportFormat format;

  @Option(names = "--output", paramLabel = "FILE", description = "Default: standard output.")
  private @Nullable Path output;

  @Override
  public Integer call() {
    if (output != null) {
      OutputFiles.requireWritable(output, trace);
    }
    Export export = format.export(trace);
    export.warnings().forEach(out()::progress);
    if (output != null) {
      OutputFiles.write(output, export.text());
      out().line("Wrote " + output + ".");
      out().json(Json.object("ok", true, "output", output.toString()));
    } else if (out().isJson()) {
      out().json(Json.object("ok", true, "text", export.text()));
    } else {
      out().raw().append(export.text()).flush();
    }
    return OK;
  }
}
