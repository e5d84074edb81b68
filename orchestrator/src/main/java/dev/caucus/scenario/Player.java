package dev.caucus.scenario;

import static java.util.stream.Collectors.joining;

import dev.caucus.machine.Agreement;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Report;
import dev.caucus.scenario.Scenario.Line;
import dev.caucus.trace.RunSummary;
import dev.caucus.trace.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Plays one run of a scenario on a stage, statement by statement. */
public final class Player implements Expectation.Evidence {
  private final Scenario.Run run;
  private final Stage stage;
  private final Observer observer;
  private final Transcript transcript;
  private final Queue<Algorithm.Input> script;
  private final List<String> failures = new ArrayList<>();
  private int position;
  private boolean disturbed = true;
  private @Nullable RunSummary summary;

  /** How a run went. Each failure is a sentence that begins with its place in the file. */
  public record Played(RunSummary summary, List<String> failures) {}

  private Player(Scenario.Run run, Stage stage, Observer observer, Transcript transcript) {
    this.run = run;
    this.stage = stage;
    this.observer = observer;
    this.transcript = transcript;
    script = new ArrayDeque<>(run.setup().algorithm().script(run.setup()));
  }

  /** The reader gets every step. */
  public static Played play(
      Scenario.Run run, Stage.Factory stages, Transcript transcript, Consumer<Step> reader) {
    Observer observer = new Observer(run);
    transcript.beginRun(run);
    try (Stage stage = stages.open(run, observer.andThen(transcript::step).andThen(reader))) {
      return new Player(run, stage, observer, transcript).playAll();
    }
  }

  @Override
  public List<Report> reports() {
    return stage.reports();
  }

  @Override
  public Map<String, Long> messages() {
    return stage.messages();
  }

  @Override
  public Observer observer() {
    return observer;
  }

  @Override
  public Outcome outcome() {
    return finish().outcome();
  }

  private Played playAll() {
    List<Line> lines = run.lines();
    int end = lines.size();
    while (lines.get(end - 1).statement() instanceof Statement.Say) {
      end--;
    }
    for (position = 0; position < end; position++) {
      play(lines.get(position));
    }
    conclude(lines.get(end - 1));
    lines.subList(end, lines.size()).forEach(this::play);
    return new Played(finish(), List.copyOf(failures));
  }

  private void play(Line line) {
    try {
      switch (line.statement()) {
        case Statement.Say say -> transcript.say(say.text());
        case Statement.Explain explain -> transcript.explain(explain.processes());
        case Statement.Begin begin -> echo(line);
        case Statement.Show show -> show(line, show.variables());
        case Statement.Expect expect -> expect(line, expect.expectation());
        case Statement.Settle settle -> {
          echo(line);
          settle();
        }
        case Statement.Wait wait -> {
          echo(line);
          stage.waitFor(wait.span());
          disturbed = false;
        }
        case Statement.WaitUntil wait -> when(line, wait.trigger(), () -> disturbed = false);
        case Statement.Act act -> when(line, act.trigger(), () -> perform(line, act.action()));
      }
    } catch (InputException e) {
      throw new InputException(line.place() + ": " + e.getMessage(), e);
    }
  }

  private void when(Line line, @Nullable Trigger trigger, Runnable reaction) {
    Runnable echoed =
        () -> {
          echo(line);
          reaction.run();
        };
    if (trigger == null) {
      echoed.run();
    } else if (!stage.when(trigger, echoed)) {
      echo(line);
      fail(line, "that moment never came");
    }
  }

  private void perform(Line line, Action action) {
    disturbed = true;
    lookAhead();
    if (!(action instanceof Action.OnLeader onLeader)) {
      stage.perform(action);
      return;
    }
    NodeId leader = Agreement.among(stage.reports()).leader();
    if (leader == null) {
      fail(line, "no node names a leader yet; `settle` first");
    } else {
      stage.perform(new Action.OnProcesses(onLeader.verb(), List.of(leader)));
    }
  }

  /** What an action sets off may reach the next trigger before the player reaches its line. */
  private void lookAhead() {
    List<Line> lines = run.lines();
    int next = position + 1;
    while (next < lines.size() && isCommentary(lines.get(next).statement())) {
      next++;
    }
    if (next < lines.size()
        && lines.get(next).statement() instanceof Statement.Act(Action action, Trigger trigger)
        && trigger != null) {
      stage.lookOutFor(trigger);
    }
  }

  private static boolean isCommentary(Statement statement) {
    return statement instanceof Statement.Say || statement instanceof Statement.Explain;
  }

  private void expect(Line line, Expectation expectation) {
    settleIfDisturbed();
    Optional<String> objection = expectation.objection(this);
    echo(line);
    objection.ifPresent(found -> fail(line, found));
  }

  private void show(Line line, List<Variable> variables) {
    settleIfDisturbed();
    echo(line);
    for (Variable variable : variables) {
      List<NodeId> all = run.setup().processes();
      List<NodeId> owners = all.stream().filter(id -> observer.has(id, variable)).toList();
      // With no owner, asking the first for it gives the error that lists the choices.
      String values =
          (owners.isEmpty() ? all : owners)
              .stream()
                  .map(id -> id + "=" + (stage.isUp(id) ? observer.value(id, variable) : "down"))
                  .collect(joining("  "));
      transcript.play("  " + variable.path() + ":  " + values);
    }
  }

  private void conclude(Line last) {
    RunSummary finished = finish();
    String problem = finished.outcome().problem();
    NodeId leader = finished.agreement().leader();
    String sent = Expectation.Sent.describe(finished.messages());
    if (problem == null) {
      transcript.endRun(leader == null ? sent : "leader " + leader + " after " + sent);
      return;
    }
    boolean expected =
        run.statements(Statement.Expect.class)
            .anyMatch(expect -> expect.expectation() instanceof Expectation.Failure);
    transcript.endRun((expected ? "failed" : "FAILED") + " after " + sent + ": " + problem);
    if (!expected) {
      failures.add(last.place() + ": the run failed. " + problem);
    }
  }

  private RunSummary finish() {
    if (summary == null) {
      if (!script.isEmpty()) {
        settle();
      }
      summary = stage.finish();
    }
    return summary;
  }

  private void settleIfDisturbed() {
    if (disturbed) {
      settle();
    }
  }

  private void settle() {
    stage.settle();
    while (!script.isEmpty()) {
      Algorithm.Input input = script.remove();
      stage.perform(new Action.Tell(input.node(), input.action()));
      stage.settle();
    }
    disturbed = false;
  }

  private void echo(Line line) {
    transcript.play("> " + line.text());
  }

  private void fail(Line line, String found) {
    transcript.play("  FAILED: " + found);
    failures.add("%s: `%s`, but %s.".formatted(line.place(), line.text(), found));
  }
}
