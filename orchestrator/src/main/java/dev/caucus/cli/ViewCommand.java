package dev.caucus.cli;

import dev.caucus.console.Json;
import dev.caucus.tracefile.OutputFiles;
import dev.caucus.view.Pages;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Writes one page that works offline.")
final class ViewCommand extends BaseCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A trace, or the .csv files of sweeps to compare.")
  private List<Path> files = List.of();

  @Option(
      names = "--output",
      paramLabel = "FILE.html",
      description = "Where to write the page (default: the first file's name with .html added).")
  private @Nullable Path output;

  @Override
  public Integer call() {
    writePage();
    return OK;
  }

  private void writePage() {
    Path target = output != null ? output : Path.of(files.getFirst() + ".html");
    files.forEach(file -> OutputFiles.requireWritable(target, file));
    Pages.Made page = Pages.of(files);
    OutputFiles.write(target, page.html());
    page.notices().forEach(out()::progress);
    out().line("Open " + target.toAbsolutePath().normalize().toUri() + " in a browser.");
    out().json(Json.object("ok", true, "output", target.toString(), "notices", page.notices()));
  }
}
