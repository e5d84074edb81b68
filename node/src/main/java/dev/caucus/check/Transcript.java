package dev.caucus.check;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.trace.Step;
import dev.caucus.trace.StepRecorder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs a schedule once more, and writes it down as the steps of a trace. */
final class Transcript implements Execution.Observer {
  private final Setup setup;
  private final Map<NodeId, StepRecorder> recorders = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private long timeNanos;

  private Transcript(Setup setup) {
    this.setup = setup;
  }

  static List<Step> of(Setup setup, List<String> down, List<Move> schedule) {
    return new Transcript(setup).replay(down, schedule);
  }

  private List<Step> replay(List<String> down, List<Move> schedule) {
    Execution execution = new Execution(setup, this);
    for (NodeId process : setup.processes()) {
      steps.add(
          recorder(process)
              .endStep(execution.process(process).machine(), 0, Step.Kind.INIT, 0, ""));
    }
    execution.crashAtStart(down);
    boolean isTimed = setup.algorithm().timing() == Algorithm.Timing.CLOCKS;
    for (Move move : schedule) {
      timeNanos = isTimed ? move.timeNanos() : 0;
      execution.make(move);
    }
    return List.copyOf(steps);
  }

  private StepRecorder recorder(NodeId process) {
    return recorders.computeIfAbsent(process, any -> new StepRecorder(true));
  }

  @Override
  public void handled(
      Move move, HostedProcess process, long messageId, List<Execution.Message> sent) {
    StepRecorder recorder = recorder(move.process());
    process.rules().forEach(recorder::rule);
    process.announced().forEach(recorder::announced);
    sent.forEach(message -> recorder.sent(message.id(), message.to(), message.content()));
    steps.add(recorder.endStep(process.machine(), timeNanos, kind(move), messageId, detail(move)));
  }

  @Override
  public void disturbed(Move move) {
    Step.Kind kind = kind(move);
    if (kind == Step.Kind.CRASH) {
      recorders.remove(move.process());
    }
    boolean isOfNetwork = kind == Step.Kind.PARTITION || kind == Step.Kind.HEAL;
    String node = isOfNetwork ? "" : move.process().name();
    steps.add(Step.fault(node, timeNanos, kind, 0, detail(move)));
  }

  @Override
  public void lost(Execution.Message message) {
    steps.add(Step.fault(message.to().name(), timeNanos, Step.Kind.LOSE, message.id(), ""));
  }

  private static Step.Kind kind(Move move) {
    return switch (move.event()) {
      case Event.Receive receive -> Step.Kind.RECEIVE;
      case Event.Lose lose -> Step.Kind.LOSE;
      case Event.Fire fire -> Step.Kind.TIMER;
      case Event.Suspect suspect -> Step.Kind.SUSPECT;
      case Event.Input input -> Step.Kind.INPUT;
      case Event.Simple.START -> Step.Kind.START;
      case Event.Simple.CRASH -> Step.Kind.CRASH;
      case Event.Simple.RESTART -> Step.Kind.RESTART;
      case Event.Simple.PAUSE -> Step.Kind.PAUSE;
      case Event.Simple.RESUME -> Step.Kind.RESUME;
      case Event.Simple.ISOLATE -> Step.Kind.PARTITION;
      case Event.Simple.RECONNECT -> Step.Kind.HEAL;
    };
  }

  private String detail(Move move) {
    return switch (move.event()) {
      case Event.Fire fire -> fire.timer().name();
      case Event.Suspect suspect -> suspect.suspicion().peer().name();
      case Event.Input input -> input.action();
      case Event.Simple.ISOLATE -> move.process() + " | " + allBut(move.process());
      default -> "";
    };
  }

  private String allBut(NodeId process) {
    return setup.processes().stream()
        .filter(other -> !other.equals(process))
        .map(NodeId::name)
        .collect(Collectors.joining(","));
  }
}
