package dev.caucus.cli;

import dev.caucus.cluster.Home;
import dev.caucus.cluster.Lab;
import dev.caucus.console.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Also finds the processes of an `up` that was killed half-way.")
final class DownCommand extends BaseCommand {
  @Option(
      names = "--purge",
      description =
          "Also delete data, logs and credentials. The highest term is kept, so that fences keep rising.")
  private boolean purge;

  @Override
  public Integer call() {
    Home home = Home.of(environment());
    int stopped = new Lab(home, out()::progress).down(purge);
    out()
        .line(
            stopped == 0
                ? "Nothing was running under " + home.root() + "."
                : "Stopped " + stopped + (stopped == 1 ? " process." : " processes."));
    out().json(Json.object("ok", true, "stopped", stopped, "purged", purge));
    return OK;
  }
}
