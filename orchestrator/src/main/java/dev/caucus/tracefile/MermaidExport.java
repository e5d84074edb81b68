package dev.caucus.tracefile;

import dev.caucus.console.Output;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.Narrator.Message;
import dev.caucus.tracefile.Narrator.Narration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Mermaid sequence diagram. Its arrows are level, so each stands where its message arrives. */
final class MermaidExport implements TraceReader.Listener<Export> {
  private static final int DEFAULT_MAX_TEXT_SIZE = 50_000;
  private static final Pattern SYNTAX = Pattern.compile("[^\\p{L}\\p{N} ().,=_\\[\\]-]");

  private final StringBuilder text = new StringBuilder("sequenceDiagram\n");
  private final Narrator narrator = new Narrator();
  private final Map<String, String> participants = new HashMap<>();
  private final Map<String, String> states = new HashMap<>();
  private final Map<Long, Message> inFlight = new LinkedHashMap<>();
  private final String everyone;

  MermaidExport(Header header) {
    for (String process : header.processes()) {
      String participant = "p" + participants.size();
      participants.put(process, participant);
      line("participant " + participant + " as " + escape(process));
    }
    everyone = participants.size() == 1 ? "p0" : "p0,p" + (participants.size() - 1);
  }

  @Override
  public void accept(Step step) {
    Narration told = narrator.narrate(step);
    Message arrived = told.arrived();
    if (arrived != null) {
      inFlight.remove(arrived.id());
      arrow(arrived, step.kind() == Step.Kind.LOSE ? "-x" : "->>", "");
    } else if (step.kind() != Step.Kind.INIT) {
      note(step.node(), told.headline());
    }
    told.sent().forEach(sent -> inFlight.put(sent.id(), sent));
    Step.Look look = step.look();
    if (look != null) {
      String before = states.put(step.node(), look.state());
      if (before != null && !before.equals(look.state())) {
        note(step.node(), look.state());
      }
    }
    told.notes().forEach(note -> note(step.node(), note));
  }

  @Override
  public Export finish(@Nullable Ending ending) {
    inFlight.values().forEach(message -> arrow(message, "--)", " (not delivered)"));
    if (ending != null) {
      note("", ending.sentence());
    }
    return Export.of(
        text,
        ending,
        text.length() > DEFAULT_MAX_TEXT_SIZE
            ? List.of(
                "Mermaid draws at most 50,000 characters unless its maxTextSize is raised;"
                    + " `caucus view` shows a run of this size.")
            : List.of());
  }

  private void arrow(Message message, String head, String remark) {
    String ends = participants.get(message.from()) + head + participants.get(message.to());
    line(ends + ": " + escape(message.text() + remark));
  }

  private void note(String process, String words) {
    line("Note over " + participants.getOrDefault(process, everyone) + ": " + escape(words));
  }

  private void line(String line) {
    text.append("    ").append(line).append('\n');
  }

  private static String escape(String words) {
    return SYNTAX
        .matcher(Output.harmless(words))
        .replaceAll(match -> "#" + match.group().codePointAt(0) + ";");
  }
}
