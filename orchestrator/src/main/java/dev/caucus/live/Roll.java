package dev.caucus.live;

import com.google.protobuf.ByteString;
import dev.caucus.cluster.Answer;
import dev.caucus.cluster.Members;
import dev.caucus.cluster.Survey;
import dev.caucus.console.Failure;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.trace.Step;
import dev.caucus.v1.Done;
import dev.caucus.v1.Member;
import dev.caucus.v1.NudgeRequest;
import dev.caucus.v1.PrepareRequest;
import dev.caucus.v1.ReadRequest;
import dev.caucus.v1.Reading;
import dev.caucus.v1.RunSpec;
import dev.caucus.wire.RecordCodec;
import io.grpc.Status;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls the roll of a run's processes: who is present, what each reads, and who has been lost. */
final class Roll {
  private static final Duration TO_REJOIN = Duration.ofSeconds(20);

  private final Lineup lineup;
  private final Setup setup;
  private final Readings readings;
  private final CausalMerge merge;
  private final RecordCodec stepCodec = new RecordCodec(Step.class, List.of());
  private final BitSet present = new BitSet();
  private final long[] stepsRead;
  private @Nullable String failure;

  Roll(Lineup lineup, Consumer<Step> steps) {
    this.lineup = lineup;
    setup = lineup.setup();
    readings = new Readings(setup);
    merge = new CausalMerge(steps);
    stepsRead = new long[setup.processes().size()];
  }

  Readings readings() {
    return readings;
  }

  Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  /** Members with no part in the run are told too, since it may end an election of theirs. */
  void prepare(RunSpec spec, List<NodeId> held) {
    Survey survey = lineup.survey();
    PrepareRequest.Builder request = PrepareRequest.newBuilder().setSpec(spec);
    for (NodeId process : setup.processes()) {
      present.set(process.index(), survey.isUp(lineup.member(process)));
      if (!present.get(process.index())) {
        request.addAbsent(process.name());
      }
    }
    List<String> heldNames = held.stream().map(NodeId::name).toList();
    RunCalls<Done> calls =
        RunCalls.to(
            lineup.cluster(),
            spec.getElection() ? survey.up() : members(),
            (control, member) ->
                control.prepare(request.setHeld(heldNames.contains(member.getName())).build()));
    for (Member member : members()) {
      Status status = calls.failures().get(member);
      if (status != null) {
        throw new Failure(
            "The run could not begin at %s: %s."
                .formatted(Members.title(member), RunCalls.reason(status)));
      }
    }
    merge.setOrigin(epochNanos());
    if (spec.getRecording() != RunSpec.Recording.NOTHING) {
      read();
    }
    request.getAbsentList().forEach(name -> noteAbsence(setup.node(name), survey));
  }

  void nudgeAll(NudgeRequest.Builder nudge) {
    nudge(members(), nudge);
  }

  void nudge(NodeId process, NudgeRequest.Builder nudge) {
    nudge(List.of(lineup.member(process)), nudge);
  }

  private void nudge(List<Member> members, NudgeRequest.Builder nudge) {
    NudgeRequest request = nudge.setRun(lineup.spec().getId()).build();
    RunCalls.to(lineup.cluster(), members, (control, member) -> control.nudge(request))
        .failures()
        .forEach(this::lose);
  }

  /** One round of readings. Returns whether steps are still waiting to be read. */
  boolean read() {
    RunCalls<Reading> calls = read(members());
    calls.failures().forEach(this::lose);
    calls.answers().forEach(this::take);
    boolean behind = calls.answers().values().stream().anyMatch(Reading::getMoreRecorded);
    merge.endRound(!behind);
    return behind;
  }

  private RunCalls<Reading> read(List<Member> members) {
    ReadRequest.Builder request = ReadRequest.newBuilder().setRun(lineup.spec().getId());
    return RunCalls.to(
        lineup.cluster(),
        members,
        (control, member) ->
            control.read(request.setStepsRead(stepsRead[process(member).index()]).build()));
  }

  /** Takes a fault that the caller has just caused into account. */
  void note(Step.Kind fault, @Nullable NodeId process, String detail) {
    if (fault != Step.Kind.RESTART) {
      merge.add(Step.fault(process == null ? "" : process.name(), epochNanos(), fault, 0, detail));
    }
    if (process == null) {
      return;
    }
    if (fault == Step.Kind.CRASH && !lineup.toleratesCrashes()) {
      fail(lineup.member(process), "it has crashed");
    }
    if (fault == Step.Kind.CRASH || fault == Step.Kind.PAUSE) {
      markAbsent(process);
    } else {
      awaitReturn(process);
    }
  }

  /** A process that was away may have come back, and have rejoined by itself. */
  void lookForReturns() {
    Survey survey = lineup.cluster().survey();
    List<Member> back =
        setup.processes().stream()
            .filter(process -> !present.get(process.index()))
            .map(lineup::member)
            .filter(survey::isUp)
            .toList();
    back.stream().map(this::process).forEach(this::awaitReturn);
  }

  void passOnRemainingSteps() {
    merge.endRound(true);
    merge.endRound(true);
  }

  private void awaitReturn(NodeId process) {
    Member member = lineup.member(process);
    long begun = System.nanoTime();
    long readBefore = stepsRead[process.index()];
    // From 0, which forgets nothing, until the reading tells whether this is a new incarnation.
    stepsRead[process.index()] = 0;
    while (System.nanoTime() - begun < TO_REJOIN.toNanos()) {
      Reading reading = read(List.of(member)).answers().get(member);
      if (reading != null) {
        stepsRead[process.index()] = readings.knowsBoot(reading) ? readBefore : 0;
        present.set(process.index());
        read();
        return;
      }
      LiveRun.nap(Duration.ofNanos(System.nanoTime() - begun));
    }
    fail(member, "it did not rejoin");
  }

  private void take(Member member, Reading reading) {
    NodeId process = process(member);
    if (readings.of(process).isPresent() && !readings.knowsBoot(reading)) {
      lose(member, Status.ABORTED.withDescription("it has restarted"));
      return;
    }
    stepsRead[process.index()] += reading.getRecordedCount();
    reading.getRecordedList().forEach(step -> merge.add(decode(step)));
    readings.put(process, reading.toBuilder().clearRecorded().build());
    if (failure == null && !reading.getFailure().isEmpty()) {
      failure = reading.getFailure();
    }
  }

  private void lose(Member member, Status status) {
    NodeId process = process(member);
    Survey survey = lineup.cluster().survey();
    boolean replaced =
        survey
            .description(member)
            .filter(it -> it.getLatestRun() > lineup.spec().getId())
            .isPresent();
    if (!lineup.toleratesCrashes() || replaced) {
      fail(member, RunCalls.reason(status));
    }
    if (!replaced) {
      noteAbsence(process, survey);
    }
    markAbsent(process);
  }

  private void noteAbsence(NodeId process, Survey survey) {
    boolean silent = survey.state(lineup.member(process)) == Answer.State.UNREACHABLE;
    merge.add(
        Step.fault(
            process.name(), epochNanos(), silent ? Step.Kind.PAUSE : Step.Kind.CRASH, 0, ""));
  }

  private void markAbsent(NodeId process) {
    present.clear(process.index());
    readings.remove(process);
    if (present.isEmpty()) {
      fail(lineup.member(process), "it was the last one");
    }
  }

  private void fail(Member member, String reason) {
    if (failure == null) {
      failure = "The run lost %s: %s.".formatted(Members.title(member), reason);
    }
  }

  private List<Member> members() {
    return present.stream().mapToObj(setup.processes()::get).map(lineup::member).toList();
  }

  private NodeId process(Member member) {
    return setup.node(member.getName());
  }

  private Step decode(ByteString step) {
    try {
      return (Step) stepCodec.decode(0, step);
    } catch (IOException e) {
      throw new Failure("A node's steps cannot be read; run one version of Caucus everywhere.", e);
    }
  }

  private static long epochNanos() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
  }
}
