package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Members;
import dev.caucus.console.Json;
import dev.caucus.v1.Member;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What {@code crash}, {@code restart}, {@code pause} and {@code resume} share. */
abstract class SignalCommand extends BaseCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "TARGET",
      description = "A node's name, leader, server or oracle.")
  private List<String> targets;

  @Mixin private ClusterOptions where;

  private final String done;

  /** The word says what has happened to the targets, as in "Crashed". */
  SignalCommand(String done) {
    this.done = done;
  }

  abstract void apply(Cluster cluster, List<Member> members);

  /** Whether the command means nothing to a process that is not running. */
  boolean needsRunning() {
    return true;
  }

  @Override
  public final Integer call() {
    try (Cluster cluster = where.connect(environment())) {
      List<Member> members = cluster.targets(targets);
      Map<String, Long> running = cluster.pids();
      List<Member> absent =
          members.stream()
              .filter(member -> needsRunning() && !running.containsKey(member.getName()))
              .toList();
      List<Member> present = members.stream().filter(member -> !absent.contains(member)).toList();
      apply(cluster, present);
      if (!present.isEmpty()) {
        out().line(done + " " + Members.titles(present) + ".");
      }
      absent.forEach(
          member ->
              out()
                  .line(
                      Members.capitalised(member)
                          + " is not running; `caucus restart` starts it."));
      out()
          .json(
              Json.object(
                  "ok",
                  true,
                  "targets",
                  Members.names(present),
                  "notRunning",
                  Members.names(absent)));
      return OK;
    }
  }
}
