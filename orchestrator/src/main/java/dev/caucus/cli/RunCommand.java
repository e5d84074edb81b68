package dev.caucus.cli;

import picocli.CommandLine.Command;

@Command(
    description =
        "Runs an algorithm on the cluster, and reports its result and messages as the nodes saw"
            + " them. It changes neither the leader nor any lock.")
final class RunCommand extends LiveCommand {
  @Override
  public Integer call() {
    return conduct(false);
  }
}
