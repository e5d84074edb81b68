package dev.caucus.cli;

import dev.caucus.console.Json;
import dev.caucus.machine.InputException;
import dev.caucus.tracefile.OutputFiles;
import dev.caucus.view.Actions;
import dev.caucus.view.DashboardServer;
import dev.caucus.view.Pages;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "With a file, writes one page that works offline.",
      "With none, serves a dashboard of the running cluster on loopback, until stopped."
    })
final class ViewCommand extends BaseCommand {
  @Parameters(
      arity = "0..*",
      paramLabel = "FILE",
      description = "A trace, or the .csv files of sweeps to compare.")
  private List<Path> files = List.of();

  @Option(
      names = "--output",
      paramLabel = "FILE.html",
      description = "Where to write the page (default: FILE.html).")
  private @Nullable Path output;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The dashboard's (default: any free one).")
  private int port;

  @Mixin private ClusterOptions where;

  @Override
  public Integer call() {
    if (files.isEmpty() && output != null) {
      throw new InputException("--output needs a trace or a sweep to show; name its file first.");
    } else if (files.isEmpty()) {
      serveDashboard();
    } else if (port != 0) {
      throw new InputException("--port is for the dashboard; leave out either it or the file.");
    } else {
      writePage();
    }
    return OK;
  }

  private void serveDashboard() {
    try (DashboardFeed feed = new DashboardFeed(() -> where.connect(environment()));
        DashboardServer server = new DashboardServer(port, feed::state, new Actions(this::run))) {
      out().line("The dashboard is at " + server.address());
      out().line("Whoever has this address can crash the nodes. Ctrl-C stops the dashboard alone.");
      out().json(Json.object("ok", true, "url", server.address()));
      new CountDownLatch(1).await();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private int run(List<String> words, PrintWriter printed) {
    List<String> line = new ArrayList<>(words);
    for (String name : List.of("--endpoints", "--credentials")) {
      Object given = spec.findOption(name).getValue();
      if (given != null) {
        line.add(1, name + "=" + given);
      }
    }
    return new Main(environment(), printed, printed).run(line);
  }

  private void writePage() {
    Path target = output != null ? output : Path.of(files.getFirst() + ".html");
    if (target.toString().matches("(?is).*\\.(?!html?$)[a-z]+")) {
      throw new InputException("--output gets a web page, so end its name with .html.");
    }
    files.forEach(file -> OutputFiles.requireWritable(target, file));
    Pages.Made page = Pages.of(files);
    OutputFiles.write(target, page.html());
    page.notices().forEach(out()::progress);
    out().line("Open " + target.toAbsolutePath().normalize().toUri() + " in a browser.");
    out().json(Json.object("ok", true, "output", target.toString(), "notices", page.notices()));
  }
}
