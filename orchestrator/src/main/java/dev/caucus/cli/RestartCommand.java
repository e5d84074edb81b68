package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.v1.Member;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    description =
        "Kills those that still run. Returns when each answers; `status --wait-ready` waits until they have rejoined.")
final class RestartCommand extends SignalCommand {
  RestartCommand() {
    super("Restarted");
  }

  @Override
  void apply(Cluster cluster, List<Member> members) {
    cluster.restart(members);
  }

  @Override
  boolean needsRunning() {
    return false;
  }
}
