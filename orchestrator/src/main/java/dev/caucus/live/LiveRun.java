package dev.caucus.live;

import dev.caucus.cluster.Waiting;
import dev.caucus.machine.Agreement;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Judge;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.trace.JudgedByHistory;
import dev.caucus.trace.RunSummary;
import dev.caucus.trace.Step;
import dev.caucus.v1.Breakpoint;
import dev.caucus.v1.Done;
import dev.caucus.v1.NudgeRequest;
import dev.caucus.v1.Reading;
import dev.caucus.v1.RunSpec;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run on real processes. All that it reports comes from their readings. Once it has failed,
 * waiting returns at once, and {@link #finish} gives the reason.
 */
public final class LiveRun implements AutoCloseable {
  private static final Done DONE = Done.getDefaultInstance();
  private static final Duration LONGEST_NAP = Duration.ofMillis(50);
  // With no steps to fetch and no fault to time, a reading only looks for the end.
  private static final Duration LONGEST_IDLE_NAP = Duration.ofMillis(250);

  private final Lineup lineup;
  private final Setup setup;
  private final Roll roll;
  private final @Nullable Consumer<Step> steps;
  private final JudgedByHistory.@Nullable Historian historian;
  private final RunSpec.Recording recording;
  private volatile String progress = "The nodes are linking to their neighbours.";
  private boolean finished;

  /** The steps go to the consumer in causal order, if there is one. */
  public LiveRun(Lineup lineup, @Nullable Consumer<Step> steps) {
    this.lineup = lineup;
    setup = lineup.setup();
    historian =
        setup.algorithm() instanceof JudgedByHistory judged ? judged.newHistorian(setup) : null;
    this.steps = steps;
    roll = new Roll(lineup, this::passOn);
    RunSpec.Recording least =
        historian == null ? RunSpec.Recording.NOTHING : RunSpec.Recording.CAUSES;
    recording = steps == null ? least : RunSpec.Recording.EVERYTHING;
  }

  /** Readies every process, and starts none. Those held stand still until they are released. */
  public void prepare(List<NodeId> held) {
    roll.prepare(lineup.spec().toBuilder().setRecording(recording).build(), held);
  }

  /** A sentence on how far the run has come. Any thread may ask. */
  public String progress() {
    return progress;
  }

  /** The whole run: the start, the algorithm's script, and the verdict. */
  public RunSummary run() {
    start();
    for (Algorithm.Input input : setup.algorithm().script(setup)) {
      settle();
      input(input.node(), input.action());
    }
    return finish();
  }

  public void start() {
    roll.nudgeAll(NudgeRequest.newBuilder().setStart(DONE));
  }

  public void input(NodeId process, String action) {
    roll.nudge(process, NudgeRequest.newBuilder().setAction(action));
  }

  /** The process will stand still once it has sent, or received, that many of a type in all. */
  public void breakAt(NodeId process, String messageType, long count, boolean received) {
    Breakpoint.Builder breakpoint =
        Breakpoint.newBuilder().setMessageType(messageType).setCount(count).setReceived(received);
    roll.nudge(process, NudgeRequest.newBuilder().setBreakpoint(breakpoint));
  }

  /** As of the latest readings. */
  public boolean isAtBreakpoint(NodeId process) {
    return roll.readings().of(process).map(Reading::getAtBreakpoint).orElse(false);
  }

  public void release(NodeId process) {
    roll.nudge(process, NudgeRequest.newBuilder().setRelease(DONE));
  }

  /**
   * Causes a fault, and puts it in its place among the steps. The process is null for a network's.
   */
  public void inflict(Step.Kind fault, @Nullable NodeId process, String detail, Runnable cause) {
    roll.read();
    cause.run();
    roll.note(fault, process, detail);
  }

  /** Keeps reading until the condition holds, the time is up or the run fails. */
  public boolean runUntil(BooleanSupplier condition, Duration limit) {
    return runUntil(condition, limit, LONGEST_NAP);
  }

  private boolean runUntil(BooleanSupplier condition, Duration limit, Duration longestNap) {
    long begun = System.nanoTime();
    while (roll.failure().isEmpty()) {
      boolean behind = roll.read();
      progress = messages().values().stream().mapToLong(count -> count).sum() + " messages so far.";
      Duration spent = Duration.ofNanos(System.nanoTime() - begun);
      if (condition.getAsBoolean()) {
        return true;
      } else if (spent.compareTo(limit) > 0) {
        return false;
      } else if (!behind) {
        nap(spent, longestNap);
      }
    }
    return false;
  }

  /** Waits until two successive rounds of readings are equal and quiet. */
  public void settle() {
    long[] changesWhenQuiet = {-1};
    runUntil(
        () -> {
          long before = changesWhenQuiet[0];
          changesWhenQuiet[0] = roll.readings().isQuiet() ? roll.readings().changes() : -1;
          return before >= 0 && before == changesWhenQuiet[0];
        },
        ChronoUnit.CENTURIES.getDuration(),
        recording == RunSpec.Recording.NOTHING ? LONGEST_IDLE_NAP : LONGEST_NAP);
  }

  /** Lets the run settle, and judges it. An election that tolerates crashes then goes on alone. */
  public RunSummary finish() {
    settleForGood();
    Readings readings = roll.readings();
    List<Report> reports = readings.reports();
    Outcome outcome = roll.failure().map(Outcome::failed).orElseGet(() -> judge(reports));
    if (roll.failure().isEmpty()) {
      roll.nudgeAll(NudgeRequest.newBuilder().setFinish(DONE));
      finished = true;
    }
    roll.passOnRemainingSteps();
    return new RunSummary(
        setup,
        Agreement.among(reports),
        readings.messages(),
        readings.causalDepth(),
        readings.elapsed(),
        outcome);
  }

  /** One from each process that is up, as of the latest readings. */
  public List<Report> reports() {
    return roll.readings().reports();
  }

  public Map<String, Long> messages() {
    return roll.readings().messages();
  }

  public Optional<String> failure() {
    return roll.failure();
  }

  /** Abandons a run that did not finish. */
  @Override
  public void close() {
    if (!finished) {
      finished = true;
      roll.nudgeAll(NudgeRequest.newBuilder().setAbandon(DONE));
    }
  }

  /** No reading shows a detector that is about to fire, so give it time before calling deadlock. */
  private void settleForGood() {
    settle();
    while (lineup.toleratesCrashes() && !hasEnded()) {
      roll.lookForReturns();
      long changes = roll.readings().changes();
      Duration patience = setup.get(Parameter.SUSPECT_AFTER).multipliedBy(2).plusSeconds(1);
      if (!runUntil(() -> roll.readings().changes() != changes, patience)) {
        return;
      }
      settle();
    }
  }

  private void passOn(Step step) {
    // A run that has lost a process has gaps in its history, and needs no judging.
    if (historian != null && roll.failure().isEmpty()) {
      historian.accept(step);
    }
    if (steps != null) {
      steps.accept(step);
    }
  }

  private boolean hasEnded() {
    return setup.algorithm().hasEnded(setup, reports());
  }

  private Outcome judge(List<Report> reports) {
    return Judge.quietRun(setup, reports, historian == null ? null : historian::conclude);
  }

  static void nap(Duration spent) {
    nap(spent, LONGEST_NAP);
  }

  /** Readings cost the nodes time, so they come less often as the run goes on. */
  private static void nap(Duration spent, Duration longest) {
    Waiting.sleep(Duration.ofNanos(Math.min(spent.toNanos() / 8, longest.toNanos())));
  }
}
