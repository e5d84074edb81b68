package dev.caucus.tracefile;

import dev.caucus.console.Output;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.Narrator.Message;
import dev.caucus.tracefile.Narrator.Narration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Prints each step with its rule, the variables that it changed, and what it sent. */
public final class Explainer implements Consumer<Step> {
  private static final int NUMBER_WIDTH = 4;
  private static final String INDENT = " ".repeat(NUMBER_WIDTH + 4);

  private final Consumer<String> lines;
  private final Narrator narrator = new Narrator();

  /** Gives the text line by line, without line ends: pass {@code out::println}. */
  public Explainer(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public void accept(Step step) {
    Narration told = narrator.narrate(step);
    if (step.kind() == Step.Kind.INIT) {
      return;
    }
    String number = Integer.toString(told.number());
    String padding = " ".repeat(Math.max(0, NUMBER_WIDTH - number.length()));
    String rule = step.rule().isEmpty() ? "" : "  [" + step.rule() + "]";
    print(padding + number + "  " + told.headline() + rule);
    told.changes().forEach(change -> print(INDENT + change.summary()));
    receiversByText(told.sent())
        .forEach((text, to) -> print(INDENT + "sends " + text + " to " + String.join(", ", to)));
    told.notes().forEach(note -> print(INDENT + "announces " + note));
  }

  private static Map<String, List<String>> receiversByText(List<Message> sent) {
    Map<String, List<String>> receivers = new LinkedHashMap<>();
    for (Message message : sent) {
      receivers.computeIfAbsent(message.text(), text -> new ArrayList<>()).add(message.to());
    }
    return receivers;
  }

  private void print(String line) {
    lines.accept(Output.harmless(line));
  }
}
