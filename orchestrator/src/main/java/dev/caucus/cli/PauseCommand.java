package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.v1.Member;
import java.util.List;
import picocli.CommandLine.Command;

@Command(description = "Their connections stay open, so the others notice only by a timeout.")
final class PauseCommand extends SignalCommand {
  PauseCommand() {
    super("Paused");
  }

  @Override
  void apply(Cluster cluster, List<Member> members) {
    cluster.pause(members);
  }
}
