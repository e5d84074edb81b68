package dev.caucus.cli;

import dev.caucus.machine.Durations;
import dev.caucus.machine.InputException;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Every command. Only the one that is asked for is loaded, which keeps start-up short. */
final class Commands {
  record Group(String title, List<Entry> entries) {}

  /** The command {@code name} is the class {@code NameCommand} of this package. */
  record Entry(String name, String summary) {
    CommandLine load() {
      String type = Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Command";
      CommandLine line =
          new CommandLine(
              Class.forName(
                  Commands.class.getModule(), Commands.class.getPackageName() + "." + type));
      line.getCommandSpec().usageMessage().header(summary + ".");
      return line.setCommandName("caucus " + name)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .registerConverter(Duration.class, Commands::duration);
    }
  }

  static final List<Group> GROUPS =
      List.of(
          group(
              "Clusters",
              new Entry("demo", "Watch five JVMs elect a leader, lose it and replace it"),
              new Entry("up", "Start a cluster on this machine"),
              new Entry("down", "Stop all that `up` started"),
              new Entry("status", "Show every process and whom it follows"),
              new Entry("leader", "Name the leader, or watch it change"),
              new Entry("events", "List suspicions, elections and lost locks, with reasons")),
          group(
              "Runs",
              new Entry("elect", "Hold an election on the cluster"),
              new Entry("run", "Run another algorithm on the cluster"),
              new Entry("simulate", "Run an algorithm in virtual time, at any scale"),
              new Entry("check", "Try every order of events on a small case"),
              new Entry("play", "Play a scenario, simulated or live"),
              new Entry("view", "Step through a trace, or watch the cluster, in a browser"),
              new Entry("export", "Convert a trace for another tool")),
          group(
              "Faults",
              new Entry("crash", "Kill processes with SIGKILL"),
              new Entry("restart", "Start processes again with their stored state"),
              new Entry("pause", "Freeze processes with SIGSTOP"),
              new Entry("resume", "Let frozen processes go on"),
              new Entry("partition", "Cut the links between groups of nodes"),
              new Entry("heal", "Restore every link"),
              new Entry("chaos", "Inject random faults under lock load, and check the promises")),
          group(
              "Locks",
              new Entry("lock", "Run a command while holding one of K permits"),
              new Entry("locks", "List holders and waiters"),
              new Entry("revoke", "Take a permit from its holder")),
          group(
              "Hosts of your own",
              new Entry("credentials", "Make or renew a cluster's certificates"),
              new Entry("node", "Run a node"),
              new Entry("server", "Run the star election's server"),
              new Entry("oracle", "Run the star election's oracle"),
              new Entry("init", "Make a cluster of running nodes"),
              new Entry("drain", "Move leadership and holders off a node before it stops"),
              new Entry("replace", "Put a blank node in a lost one's place")),
          group("Shell", new Entry("completion", "Print a completion script for bash and zsh")));

  private Commands() {}

  static List<Entry> all() {
    return GROUPS.stream().flatMap(group -> group.entries().stream()).toList();
  }

  static CommandLine named(String name) {
    for (Group group : GROUPS) {
      for (Entry entry : group.entries()) {
        if (entry.name().equals(name)) {
          return entry.load();
        }
      }
    }
    throw new InputException("There is no command '" + name + "'; `caucus --help` lists them.");
  }

  private static Group group(String title, Entry... entries) {
    return new Group(title, List.of(entries));
  }

  private static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (InputException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }
}
