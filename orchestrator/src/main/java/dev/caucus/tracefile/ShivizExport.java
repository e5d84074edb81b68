package dev.caucus.tracefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caucus.console.Output;
import dev.caucus.machine.InputException;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.Narrator.Narration;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A log for ShiViz. It rejects a host whose counter skips or starts again, so the vector clocks are
 * computed here, over the steps that the trace has, and go on across a restart.
 */
final class ShivizExport implements TraceReader.Listener<Export> {
  private static final long MAX_CLOCK_ENTRIES = 10_000_000;
  // An uploaded file gives its parser first, and then the delimiter of executions, here none.
  private static final String PREAMBLE = "(?<host>\\S+) (?<clock>{.*})\\n(?<event>.*)\n\n";
  // No process can have this name, because theirs are encoded.
  private static final String NETWORK = "(network)";

  private final StringBuilder text = new StringBuilder(PREAMBLE);
  private final Narrator narrator = new Narrator();
  private final List<String> hosts = new ArrayList<>(List.of(NETWORK));
  private final Map<String, Integer> hostByProcess = new HashMap<>();
  private final Map<Integer, int[]> clockByHost = new HashMap<>();
  private final Map<Long, int[]> clockByMessage = new HashMap<>();

  ShivizExport(Header header) {
    for (String process : header.processes()) {
      hostByProcess.put(process, hosts.size());
      hosts.add(URLEncoder.encode(process, UTF_8));
    }
  }

  @Override
  public void accept(Step step) {
    Narration told = narrator.narrate(step);
    if (step.kind() == Step.Kind.INIT) {
      return;
    }
    if ((long) told.number() * hostByProcess.size() > MAX_CLOCK_ENTRIES) {
      throw new InputException(
          "ShiViz needs a clock entry for each step and process, and the limit is 10 million;"
              + " trace a smaller run.");
    }
    int host = step.kind() == Step.Kind.LOSE ? 0 : hostByProcess.getOrDefault(step.node(), 0);
    int[] clock = tick(host, step);
    text.append(hosts.get(host)).append(' ').append(json(clock)).append('\n');
    text.append(event(step, told)).append('\n');
  }

  @Override
  public Export finish(@Nullable Ending ending) {
    return Export.of(text, ending, List.of());
  }

  private int[] tick(int host, Step step) {
    int[] clock = clockByHost.computeIfAbsent(host, first -> new int[hosts.size()]).clone();
    int[] carried = step.kind() == Step.Kind.RECEIVE ? clockByMessage.get(step.message()) : null;
    for (int i = 0; carried != null && i < clock.length; i++) {
      clock[i] = Math.max(clock[i], carried[i]);
    }
    clock[host]++;
    clockByHost.put(host, clock);
    step.sent().forEach(sent -> clockByMessage.put(sent.id(), clock));
    return clock;
  }

  private String json(int[] clock) {
    StringJoiner entries = new StringJoiner(",", "{", "}");
    for (int i = 0; i < clock.length; i++) {
      if (clock[i] > 0) {
        entries.add('"' + hosts.get(i) + "\":" + clock[i]);
      }
    }
    return entries.toString();
  }

  private static String event(Step step, Narration told) {
    StringJoiner parts = new StringJoiner("; ");
    parts.add(told.headline() + (step.rule().isEmpty() ? "" : " [" + step.rule() + "]"));
    told.changes().forEach(change -> parts.add(change.variable() + " := " + change.value()));
    told.sent().forEach(sent -> parts.add("sends " + sent.text() + " to " + sent.to()));
    told.notes().forEach(note -> parts.add("announces " + note));
    // The text ends up in a web page, whose escaping is not ours to rely on.
    return Output.harmless(parts.toString()).replace('<', '‹').replace('>', '›');
  }
}
