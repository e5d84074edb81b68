package dev.caucus.cli;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Members;
import dev.caucus.console.Json;
import dev.caucus.v1.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Replaces any earlier partition. The nodes in no group form one more, so `partition leader` isolates the leader. Needs nodes started with --allow-faults, as `up` starts them.")
final class PartitionCommand extends BaseCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "GROUP",
      description = "Targets joined by commas, as in 1,2 3,4,5.")
  private List<String> groups;

  @Mixin private ClusterOptions where;

  @Override
  public Integer call() {
    try (Cluster cluster = where.connect(environment())) {
      List<List<Member>> sides = new ArrayList<>();
      for (String group : groups) {
        sides.add(cluster.targets(List.of(group)));
      }
      cluster.partition(sides);
      List<Member> rest = new ArrayList<>(cluster.nodes());
      sides.forEach(rest::removeAll);
      if (!rest.isEmpty()) {
        sides.add(rest);
      }
      List<List<String>> names = sides.stream().map(Members::names).toList();
      out()
          .line(
              "Partitioned into "
                  + names.stream()
                      .map(side -> String.join(",", side))
                      .collect(Collectors.joining(" | "))
                  + ".");
      out().json(Json.object("ok", true, "groups", names));
      return OK;
    }
  }
}
