package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.v1.Member;
import java.util.List;
import picocli.CommandLine.Command;

@Command(description = "Sends SIGCONT.")
final class ResumeCommand extends SignalCommand {
  ResumeCommand() {
    super("Resumed");
  }

  @Override
  void apply(Cluster cluster, List<Member> members) {
    cluster.resume(members);
  }
}
