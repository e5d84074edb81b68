package dev.caucus.cli;

import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.caucus.admin.Census;
import dev.caucus.admin.LockAdmin;
import dev.caucus.cluster.Cluster;
import dev.caucus.console.Json;
import dev.caucus.console.Table;
import dev.caucus.machine.Durations;
import dev.caucus.v1.LockUser;
import java.time.Duration;
import java.util.Comparator;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "A holder that is leaving was revoked or has disconnected, and its time is running out.")
final class LocksCommand extends BaseCommand {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "Show only this lock.")
  private String name = "";

  @Mixin private ClusterOptions where;

  @Override
  public Integer call() {
    Census census;
    try (Cluster cluster = where.connect(environment())) {
      census = new LockAdmin(cluster).census(name);
    }
    census.unheard().forEach(why -> out().progress(why + " Its clients are not listed."));
    if (out().isJson()) {
      out()
          .json(
              Json.object(
                  "holders", census.holders().stream().map(Census.Entry::json).toList(),
                  "waiters", census.waiters().stream().map(Census.Entry::json).toList(),
                  "complete", census.unheard().isEmpty()));
    } else if (census.holders().isEmpty() && census.waiters().isEmpty()) {
      out().line("Nobody holds or waits for " + (name.isEmpty() ? "a lock." : "'" + name + "'."));
    } else {
      out().table(table(census));
    }
    return OK;
  }

  private static Table table(Census census) {
    Table table = new Table("LOCK", "K", "STATE", "SLOT", "FENCE", "NODE", "HOST", "PID", "AGE");
    Stream.concat(census.holders().stream(), census.waiters().stream())
        .sorted(Comparator.comparing(entry -> entry.user().getLock()))
        .forEachOrdered(entry -> addRow(table, entry));
    return table;
  }

  private static void addRow(Table table, Census.Entry entry) {
    LockUser user = entry.user();
    LockUser.Holding holding = user.hasHolding() ? user.getHolding() : null;
    table.row(
        user.getLock(),
        user.getPermits(),
        holding == null ? "waits" : holding.getLeaving() ? "leaving" : "holds",
        holding == null ? null : holding.getSlot(),
        holding == null ? null : holding.getFence(),
        entry.node(),
        user.getHost(),
        user.getPid(),
        age(entry.age()));
  }

  private static String age(Duration age) {
    if (age.toMinutes() == 0) {
      return Durations.format(age.truncatedTo(age.toSeconds() == 0 ? MILLIS : SECONDS));
    }
    return age.toHours() == 0
        ? age.toMinutes() + "m" + age.toSecondsPart() + "s"
        : age.toHours() + "h" + age.toMinutesPart() + "m";
  }
}
