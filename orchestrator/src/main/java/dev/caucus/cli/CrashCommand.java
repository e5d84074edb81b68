package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.v1.Member;
import java.util.List;
import picocli.CommandLine.Command;

@Command(description = "Returns when they have ended. Their stored state stays for `restart`.")
final class CrashCommand extends SignalCommand {
  CrashCommand() {
    super("Crashed");
  }

  @Override
  void apply(Cluster cluster, List<Member> members) {
    cluster.crash(members);
  }
}
