package dev.caucus.scenario;

import static java.util.stream.Collectors.joining;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Survey;
import dev.caucus.live.Lineup;
import dev.caucus.live.LiveRun;
import dev.caucus.machine.Election;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.scenario.Action.Verb;
import dev.caucus.trace.RunSummary;
import dev.caucus.trace.Step;
import dev.caucus.usercode.AlgorithmSource;
import dev.caucus.v1.Member;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Plays a run on real processes. A trigger is a breakpoint, at which the node stands still. */
final class LiveStage implements Stage {
  private static final Duration LONGEST_WAIT_FOR_TRIGGER = Duration.ofSeconds(20);

  private final Cluster cluster;
  private final LiveRun run;
  private final Traffic traffic = new Traffic();
  private final Set<NodeId> crashed = new HashSet<>();
  private final Set<Trigger> armed = new HashSet<>();
  private boolean started;

  LiveStage(Cluster cluster, Scenario.Run scenario, Consumer<Step> reader) {
    this.cluster = cluster;
    repairCluster();
    Setup setup = scenario.setup();
    Lineup.Wish wish =
        new Lineup.Wish(
            new AlgorithmSource(setup.algorithm(), scenario.classes()),
            setup.topology(),
            setup.initiators().stream().map(NodeId::name).toList(),
            setup.settings(),
            setup.algorithm() instanceof Election);
    run = new LiveRun(Lineup.of(cluster, wish), reader.andThen(traffic));
    run.prepare(heldAtFirst(scenario));
  }

  /** The other actions need processes that run. */
  static boolean canPrecedeStart(Action action) {
    return action instanceof Action.Partition
        || (action instanceof Action.OnProcesses on
            && (on.verb() == Verb.CRASH || on.verb() == Verb.HOLD));
  }

  @Override
  public void perform(Action action) {
    if (!canPrecedeStart(action)) {
      start();
    }
    switch (action) {
      case Action.OnProcesses on -> on.processes().forEach(id -> perform(on.verb(), id));
      case Action.Tell tell -> run.input(tell.process(), tell.action());
      case Action.Partition partition -> partition(partition.sides());
      case Action.Heal heal -> run.inflict(Step.Kind.HEAL, null, "", cluster::heal);
      default -> throw new IllegalArgumentException(action.toString());
    }
  }

  @Override
  public void settle() {
    start();
    run.settle();
  }

  @Override
  public void waitFor(Duration span) {
    start();
    run.runUntil(() -> false, span);
  }

  @Override
  public void lookOutFor(Trigger trigger) {
    if (isUp(trigger.process()) && !traffic.hasReached(trigger) && armed.add(trigger)) {
      run.breakAt(trigger.process(), trigger.type(), trigger.count(), trigger.received());
    }
  }

  @Override
  public boolean when(Trigger trigger, Runnable reaction) {
    lookOutFor(trigger);
    start();
    NodeId process = trigger.process();
    boolean breaks = armed.remove(trigger);
    if (!run.runUntil(
        () -> breaks ? run.isAtBreakpoint(process) : traffic.hasReached(trigger),
        LONGEST_WAIT_FOR_TRIGGER)) {
      return false;
    }
    reaction.run();
    if (breaks && run.isAtBreakpoint(process)) {
      run.release(process);
    }
    return true;
  }

  @Override
  public boolean isUp(NodeId process) {
    return !crashed.contains(process);
  }

  @Override
  public List<Report> reports() {
    return run.reports();
  }

  @Override
  public Map<String, Long> messages() {
    return run.messages();
  }

  @Override
  public RunSummary finish() {
    start();
    return run.finish();
  }

  @Override
  public void close() {
    run.close();
  }

  private void perform(Verb verb, NodeId process) {
    List<Member> member = members(List.of(process));
    switch (verb) {
      case CRASH -> crash(process);
      case RESTART -> {
        crash(process);
        run.inflict(Step.Kind.RESTART, process, "", () -> cluster.restart(member));
        crashed.remove(process);
      }
      case PAUSE -> run.inflict(Step.Kind.PAUSE, process, "", () -> cluster.pause(member));
      case RESUME -> run.inflict(Step.Kind.RESUME, process, "", () -> cluster.resume(member));
      case RELEASE -> run.release(process);
      case HOLD -> {
        // It has been held since the run was prepared.
      }
      case WIPE, MISLEAD -> throw new IllegalArgumentException(verb.toString());
    }
  }

  private void crash(NodeId process) {
    if (crashed.add(process)) {
      armed.removeIf(trigger -> trigger.process().equals(process));
      run.inflict(Step.Kind.CRASH, process, "", () -> cluster.crash(members(List.of(process))));
    }
  }

  private void partition(List<List<NodeId>> sides) {
    run.inflict(
        Step.Kind.PARTITION,
        null,
        sides.stream()
            .map(side -> side.stream().map(NodeId::name).collect(joining(",")))
            .collect(joining(" | ")),
        () -> cluster.partition(sides.stream().map(this::members).toList()));
  }

  private void start() {
    if (!started) {
      started = true;
      run.start();
    }
  }

  /** Undoes what the run before has done to the processes. */
  private void repairCluster() {
    Survey survey = cluster.survey();
    List<Member> away =
        cluster.membership().getMembersList().stream().filter(one -> !survey.isUp(one)).toList();
    if (!away.isEmpty()) {
      cluster.restart(away);
    }
    cluster.heal();
  }

  private List<Member> members(List<NodeId> processes) {
    return processes.stream().map(process -> cluster.member(process.name())).toList();
  }

  private static List<NodeId> heldAtFirst(Scenario.Run scenario) {
    return scenario
        .statements(Statement.Act.class)
        .flatMap(
            act ->
                act.action() instanceof Action.OnProcesses on && on.verb() == Verb.HOLD
                    ? on.processes().stream()
                    : Stream.empty())
        .toList();
  }
}
