package dev.caucus.scenario;

import dev.caucus.machine.NodeId;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.Explainer;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text that playing a scenario gives: its prose, its statements, and the steps asked for. */
public final class Transcript {
  private final Consumer<String> lines;
  private final boolean explainsAll;
  private @Nullable Explainer explainer;
  private Set<String> explained = Set.of();
  private boolean stepIsShown;
  private @Nullable Paragraph paragraph;

  private enum Paragraph {
    PROSE,
    PLAY,
    CLOSED
  }

  /** With {@code explainsAll} it has every step, whatever the scenario asks for. */
  public Transcript(Consumer<String> lines, boolean explainsAll) {
    this.lines = lines;
    this.explainsAll = explainsAll;
  }

  void beginRun(Scenario.Run run) {
    boolean needed = explainsAll || run.statements(Statement.Explain.class).findAny().isPresent();
    explainer = needed ? new Explainer(this::stepLine) : null;
    explained = Set.of();
  }

  void endRun(String verdict) {
    play("= " + verdict);
    paragraph = Paragraph.CLOSED;
  }

  void explain(List<NodeId> processes) {
    explained = processes.stream().map(NodeId::name).collect(Collectors.toSet());
  }

  /** The explainer gets even the steps that are not shown, since later ones refer to them. */
  void step(Step step) {
    if (explainer != null) {
      boolean ofNetwork = step.node().isEmpty() && !explained.isEmpty();
      stepIsShown = explainsAll || ofNetwork || explained.contains(step.node());
      explainer.accept(step);
    }
  }

  void say(String text) {
    print(Paragraph.PROSE, text);
  }

  void play(String text) {
    print(Paragraph.PLAY, text);
  }

  private void stepLine(String line) {
    if (stepIsShown) {
      play(line);
    }
  }

  private void print(Paragraph kind, String text) {
    if (paragraph != null && paragraph != kind) {
      lines.accept("");
    }
    paragraph = kind;
    lines.accept(text);
  }
}
