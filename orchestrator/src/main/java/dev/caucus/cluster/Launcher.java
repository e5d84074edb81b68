package dev.caucus.cluster;

import dev.caucus.machine.InputException;
import dev.caucus.transport.Address;
import dev.caucus.v1.Member;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** How the members of a home's cluster come to run. It keeps nothing that a later command needs. */
interface Launcher {
  enum Signal {
    KILL,
    STOP,
    CONT
  }

  record Running(long pid, boolean paused) {}

  static Launcher named(String name, Home home) {
    if (name.equals(ProcessLauncher.NAME)) {
      return new ProcessLauncher(home);
    } else if (name.equals(DockerLauncher.NAME)) {
      return new DockerLauncher(home);
    }
    throw new InputException(
        "The cluster under %s was started by '%s'; use the release of Caucus that started it."
            .formatted(home.root(), name));
  }

  /** Fails if no cluster can be started. Comes first for each new one. */
  default void prepare(Consumer<String> progress) {}

  /**
   * Gives each member the address at which the others will reach it. One that has an address
   * already keeps it if it can.
   */
  List<Member> place(List<Member> members);

  /** Where the orchestrator reaches the member. */
  Address reach(Member member);

  /** Starts members that are not running, with their stored state, and does not wait for them. */
  void start(List<Member> members);

  /** Passes over members that are not running. After KILL, the others have ended. */
  void signal(List<Member> members, Signal signal);

  /** All that runs for this home, by {@link Members#key}. */
  Map<String, Running> running();

  /** Whether a member that this launcher has started has ended since. */
  boolean hasEnded(Member member);

  /** Why a member ended, and where to read more. */
  String lastWords(Member member);

  /** Ends all that runs for this home, whatever the home's state says, and returns how many. */
  int stopAll();

  /** The highest term in a stopped node's stored state, or nothing if that is lost. */
  OptionalLong highestTerm(Member node);

  /** Deletes every member's stored state. */
  void erase();
}
