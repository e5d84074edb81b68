package dev.caucus.cluster;

import dev.caucus.cluster.HomeState.Phase;
import dev.caucus.console.Failure;
import dev.caucus.credentials.Authority;
import dev.caucus.credentials.Credentials;
import dev.caucus.machine.Durations;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import dev.caucus.wire.Graphs;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Starts and stops the cluster of one home. Each {@code up} founds a new cluster, whose terms lie
 * above all that the home's former clusters used, so that fences keep rising.
 */
public final class Lab {
  public static final int MAX_NODES = 100;

  private final Home home;
  private final Consumer<String> progress;
  private final String launcherName;

  public Lab(Home home, Consumer<String> progress) {
    this(home, progress, ProcessLauncher.NAME);
  }

  private Lab(Home home, Consumer<String> progress, String launcherName) {
    this.home = home;
    this.progress = progress;
    this.launcherName = launcherName;
  }

  /** One whose {@code up} starts containers. */
  public static Lab inDocker(Home home, Consumer<String> progress) {
    return new Lab(home, progress, DockerLauncher.NAME);
  }

  public static void requireUsableSize(int nodes) {
    if (nodes < 1 || nodes > MAX_NODES) {
      throw new InputException(
          "`up` starts 1 to %d nodes, not %d; `caucus simulate` takes larger networks."
              .formatted(MAX_NODES, nodes));
    }
  }

  /** Returns when there is a leader and every node is ready. Otherwise no process is left. */
  public Survey up(Topology topology, Duration lease) {
    return up(topology, lease, OptionalLong.empty());
  }

  /** The same, with the operator's word that no former term lies above this one. */
  public Survey up(Topology topology, Duration lease, OptionalLong termAbove) {
    requireUsableSize(topology.size());
    Blueprint.requireUsableLease(lease);
    termAbove.ifPresent(Blueprint::requireUsableTerm);
    return home.exclusively(
        progress,
        () -> {
          Membership former = clearAway(termAbove);
          Launcher launcher = Launcher.named(launcherName, home);
          launcher.prepare(progress);
          Membership draft =
              Blueprint.draft(topology, launcher.place(asBefore(topology, former)), lease)
                  .setTermAbove(Math.max(former.getTermAbove(), termAbove.orElse(0)))
                  .setFormerLeaseNanos(former.getFormerLeaseNanos())
                  .build();
          HomeState state = new HomeState(Phase.LAUNCHING, launcherName, draft, Partition.NEVER);
          home.write(state);
          try (Undo undo = new Undo(() -> abandon(launcher))) {
            Survey ready = launch(state, launcher);
            undo.cancel();
            return ready;
          }
        });
  }

  /**
   * Returns how many processes it stopped. A purge keeps only what the next cluster starts from.
   */
  public int down(boolean purge) {
    if (!Files.exists(home.root())) {
      // The home may have been deleted under a running cluster.
      return new ProcessLauncher(home).stopAll() + new DockerLauncher(home).removeStrays();
    }
    return home.exclusively(
        progress,
        () -> {
          // Before the state is read, so that a damaged file cannot keep processes alive.
          int processes = new ProcessLauncher(home).stopAll() + new DockerLauncher(home).stopAll();
          if (!home.isUsed()) {
            return processes;
          }
          Launcher launcher = Launcher.named(home.read().launcher(), home);
          int stopped = processes + launcher.stopAll();
          recordEnd(launcher, OptionalLong.empty());
          if (purge) {
            launcher.erase();
            Home.deleteTree(home.logs());
            Home.deleteTree(home.credentials());
          }
          return stopped;
        });
  }

  /** Ends what is left of the former cluster, and returns what the next must start from. */
  private Membership clearAway(OptionalLong termAbove) {
    home.requireOwnFolders();
    HomeState state = home.read();
    Launcher launcher = Launcher.named(state.launcher(), home);
    if (state.phase() == Phase.RUNNING && !launcher.running().isEmpty()) {
      throw new InputException(
          "A cluster is already running under %s; stop it with `caucus down`, or set CAUCUS_HOME to start another."
              .formatted(home.root()));
    }
    launcher.stopAll();
    Membership former = recordEnd(launcher, termAbove);
    launcher.erase();
    Home.deleteTree(home.logs());
    return former;
  }

  /** A node gets its former address again, so that clients' endpoints stay good. */
  private static List<Member> asBefore(Topology topology, Membership former) {
    Map<String, String> addresses = new HashMap<>();
    former.getMembersList().forEach(member -> addresses.put(member.getName(), member.getAddress()));
    return Graphs.members(topology).stream()
        .map(
            node -> node.toBuilder().setAddress(addresses.getOrDefault(node.getName(), "")).build())
        .toList();
  }

  private Survey launch(HomeState state, Launcher launcher) {
    Membership draft = state.membership();
    int count = draft.getMembersCount();
    progress.accept("Starting " + count + (count == 1 ? " node..." : " nodes..."));
    if (!Authority.existsIn(home.credentials())) {
      Authority.create(home.credentials());
    }
    // The nodes start up while this JVM loads its own transport.
    launcher.start(draft.getMembersList());
    Connections connections = new Connections(Credentials.load(home.credentials()));
    try (Cluster cluster = new Cluster(connections, draft, new Cluster.Local(home, launcher))) {
      List<Description> blanks =
          new Processes(cluster).awaitAnswers(draft.getMembersList(), progress);
      Membership founded = Blueprint.founded(draft, blanks);
      home.write(state.with(Phase.FOUNDING, founded));
      Calls.assign(cluster, founded, founded.getMembersList());
      Survey ready = awaitEveryNode(cluster, launcher);
      home.write(state.with(Phase.RUNNING, founded));
      return ready;
    }
  }

  private Survey awaitEveryNode(Cluster cluster, Launcher launcher) {
    List<Member> nodes = cluster.nodes();
    long formerLease = cluster.membership().getFormerLeaseNanos();
    if (formerLease > cluster.lease().toNanos()) {
      progress.accept(
          "Waiting out the former lease of "
              + Durations.format(Duration.ofNanos(formerLease))
              + "...");
    }
    Duration limit = cluster.electionTime().plusSeconds(30 + 2L * nodes.size());
    Survey survey =
        Waiting.until(
            limit,
            cluster::survey,
            seen -> isWhole(seen) || nodes.stream().anyMatch(launcher::hasEnded));
    for (Member node : nodes) {
      if (launcher.hasEnded(node)) {
        throw Processes.couldNotStart(node, launcher);
      }
    }
    if (!isWhole(survey)) {
      throw new Failure(
          "The cluster is not ready after %s: %s. See the logs in %s, or try a longer --lease."
              .formatted(Durations.format(limit), survey.obstacle(), home.logs()));
    }
    return survey;
  }

  private static boolean isWhole(Survey survey) {
    return survey.isReady() && survey.up().size() == survey.membership().getMembersCount();
  }

  private void abandon(Launcher launcher) {
    launcher.stopAll();
    recordEnd(launcher, OptionalLong.empty());
  }

  /**
   * Once every process has stopped, stores the term and lease that the next cluster must respect.
   */
  private Membership recordEnd(Launcher launcher, OptionalLong termAbove) {
    HomeState state = home.read();
    Membership membership = state.membership();
    if (state.phase() == Phase.DOWN) {
      return membership;
    }
    Membership.Builder ended = membership.toBuilder();
    if (state.phase() != Phase.LAUNCHING) {
      // A cluster that became ready has outlasted the lease of the one before it.
      long inherited = state.phase() == Phase.RUNNING ? 0 : membership.getFormerLeaseNanos();
      ended
          .setFormerLeaseNanos(Math.max(membership.getLeaseNanos(), inherited))
          .setTermAbove(highestTerm(membership, launcher, termAbove));
    }
    home.write(state.with(Phase.DOWN, ended.build()));
    return ended.build();
  }

  /**
   * A majority stored each term, so any set of voters that meets every majority has the highest.
   */
  private long highestTerm(Membership membership, Launcher launcher, OptionalLong termAbove) {
    long highest = Math.max(membership.getTermAbove(), termAbove.orElse(0));
    List<Member> lost = new ArrayList<>();
    for (Member voter : Members.voters(membership)) {
      OptionalLong term = launcher.highestTerm(voter);
      if (term.isEmpty()) {
        lost.add(voter);
      }
      highest = Math.max(highest, term.orElse(0));
    }
    if (lost.size() >= Members.majority(membership) && termAbove.isEmpty()) {
      throw new Failure(
          "The cluster has stopped, but the stored state of %s is lost, so fences could fall; start the next with `caucus up --term-above N`, where N is above every term used."
              .formatted(Members.titles(lost)));
    }
    return highest;
  }
}
