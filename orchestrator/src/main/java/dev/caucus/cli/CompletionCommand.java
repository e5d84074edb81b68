package dev.caucus.cli;

import dev.caucus.console.Json;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(description = "Add `source <(caucus completion)` to ~/.bashrc or ~/.zshrc.")
final class CompletionCommand extends BaseCommand {
  @Override
  public Integer call() {
    CommandLine root = new CommandLine(CommandSpec.create().mixinStandardHelpOptions(true));
    for (Commands.Entry entry : Commands.all()) {
      root.addSubcommand(entry.name(), entry.load());
    }
    String script = AutoComplete.bash("caucus", root);
    script.lines().forEach(out()::line);
    out().json(Json.object("script", script));
    return OK;
  }
}
