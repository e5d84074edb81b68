package dev.caucus.cluster;

import dev.caucus.console.Failure;
import dev.caucus.machine.InputException;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Starts and signals the members of a cluster that {@code up} made. */
final class Processes {
  private static final Duration START_LIMIT = Duration.ofSeconds(60);
  private static final int PROGRESS_EVERY = 10;

  private final Cluster cluster;

  Processes(Cluster cluster) {
    this.cluster = cluster;
  }

  void signal(List<Member> members, Launcher.Signal signal) {
    local().launcher().signal(members, signal);
  }

  void resume(List<Member> members) {
    signal(members, Launcher.Signal.CONT);
    Map<String, Long> running = cluster.pids();
    restorePartition(
        members.stream().filter(member -> running.containsKey(member.getName())).toList());
  }

  void restart(List<Member> members) {
    change(
        state -> {
          signal(members, Launcher.Signal.KILL);
          start(members);
          // This changes nothing, unless a member has lost its directory: that one joins anew.
          Calls.assign(cluster, cluster.membership(), members);
          restorePartition(members);
        });
  }

  void ensureHelpers() {
    if (hasHelpers()) {
      return;
    }
    if (cluster.local().isEmpty()) {
      throw new InputException(
          "The star needs a server and an oracle; start both, and repeat `caucus init` with --server and --oracle.");
    }
    change(
        state -> {
          if (!hasHelpers()) {
            addHelpers(state);
          }
        });
  }

  /** Returns what each said when it first answered. */
  List<Description> awaitAnswers(List<Member> members, Consumer<String> progress) {
    List<Description> descriptions = new ArrayList<>();
    for (Member member : members) {
      descriptions.add(awaitAnswer(member, START_LIMIT.plusSeconds(3L * members.size())));
      if (descriptions.size() % PROGRESS_EVERY == 0 && descriptions.size() < members.size()) {
        progress.accept(descriptions.size() + " of " + members.size() + " have started.");
      }
    }
    return descriptions;
  }

  static Failure couldNotStart(Member member, Launcher launcher) {
    return new Failure(
        "Could not start " + Members.title(member) + ". " + launcher.lastWords(member));
  }

  private void start(List<Member> members) {
    local().launcher().start(members);
    awaitAnswers(members, line -> {});
  }

  private Description awaitAnswer(Member member, Duration limit) {
    Launcher launcher = local().launcher();
    Answer answer =
        Waiting.until(
            limit,
            // Short, so that a stranger on the port does not hide that the member has ended.
            () -> cluster.connections().describe(cluster.address(member), Duration.ofSeconds(1)),
            seen -> seen.description() != null || launcher.hasEnded(member));
    if (answer.description() == null) {
      throw couldNotStart(member, launcher);
    }
    return answer.description();
  }

  private boolean hasHelpers() {
    return cluster.membership().getMembersCount() > cluster.nodes().size();
  }

  private void addHelpers(HomeState state) {

    Blueprint.requireFreeNames(cluster.nodes());
    // An interrupted attempt may have left them running.
    signal(Members.HELPERS, Launcher.Signal.KILL);
    List<Member> others = cluster.survey().up();
    List<Member> helpers = local().launcher().place(Members.HELPERS);
    try (Undo undo = new Undo(() -> signal(helpers, Launcher.Signal.KILL))) {
      start(helpers);
      Membership wider =
          cluster.membership().toBuilder()
              .setRevision(cluster.membership().getRevision() + 1)
              .addAllMembers(helpers)
              .build();
      // First, so that no member ever has a revision that the home would issue again.
      local().home().write(state.with(HomeState.Phase.RUNNING, wider));
      undo.cancel();
      Calls.assign(cluster, wider, helpers);
      Calls.assign(cluster, wider, others);
    }
  }

  private void restorePartition(List<Member> members) {
    Partition partition = local().home().running().partition();
    if (!partition.equals(Partition.NEVER)) {
      Calls.cut(cluster, partition, members);
    }
  }

  private void change(Consumer<HomeState> change) {
    Home home = local().home();
    home.change(
        state -> {
          if (!state.membership().getClusterId().equals(cluster.membership().getClusterId())) {
            throw new Failure("Another cluster has been started meanwhile; repeat the command.");
          }
          cluster.adopt(state.membership());
          change.accept(state);
        });
  }

  private Cluster.Local local() {
    return cluster
        .local()
        .orElseThrow(
            () ->
                new InputException(
                    "Only a process that `caucus up` started can be signalled from here; use its own host's tools, or unset CAUCUS_ENDPOINTS."));
  }
}
