package dev.caucus.view;

import com.google.common.base.Splitter;
import dev.caucus.machine.InputException;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.Ending;
import dev.caucus.tracefile.Export;
import dev.caucus.tracefile.Header;
import dev.caucus.tracefile.Narrator;
import dev.caucus.tracefile.Narrator.Narration;
import dev.caucus.tracefile.TraceReader;
import dev.caucus.tracefile.ValueText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers as much of a trace as a browser can hold, and says what it left out. */
final class TraceDataBuilder implements TraceReader.Listener<TraceData> {
  static final int MAX_PROCESSES = 1_000;
  static final int MAX_STEPS = 250_000;
  private static final int MAX_MESSAGES = 500_000;
  private static final long MAX_CHARACTERS = 100_000_000;

  private final Header header;
  private final Narrator narrator = new Narrator();
  private final Map<String, Integer> processes = new HashMap<>();
  private final Map<String, Integer> types = new LinkedHashMap<>();
  private final Map<Long, Integer> messageById = new HashMap<>();
  private final List<TraceData.Step> firstValues = new ArrayList<>();
  private final List<TraceData.Step> steps = new ArrayList<>();
  private final List<TraceData.Message> messages = new ArrayList<>();
  private long characters;
  private long stepsLeftOut;
  private long unmatchedReceives;

  TraceDataBuilder(Header header) {
    this.header = header;
    header.processes().forEach(name -> processes.put(name, processes.size()));
    header.messageTypes().forEach(this::type);
    if (processes.size() > MAX_PROCESSES) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "The trace has %,d processes, and the viewer draws at most %,d; trace a smaller run,"
                  + " or read this one with `caucus export --format text`.",
              processes.size(),
              MAX_PROCESSES));
    }
  }

  @Override
  public void accept(Step step) {
    if (steps.size() >= MAX_STEPS
        || messages.size() >= MAX_MESSAGES
        || characters > MAX_CHARACTERS) {
      stepsLeftOut++;
    } else if (step.kind() == Step.Kind.INIT) {
      firstValues.add(convert(step));
    } else {
      steps.add(convert(step));
    }
  }

  @Override
  public TraceData finish(@Nullable Ending ending) {
    return new TraceData(
        header.algorithm(),
        header.origin(),
        header.settings(),
        header.shape(),
        header.processes(),
        header.helpers().size(),
        header.links().stream().map(this::link).toList(),
        List.copyOf(types.keySet()),
        header.bound(),
        header.bound() == null ? "" : ValueText.legend(header.bound(), header.initiators().size()),
        firstValues,
        steps,
        messages,
        ending == null || stepsLeftOut > 0
            ? null
            : new TraceData.Ending(ending.problem() == null, ending.violated(), ending.sentence()),
        notices(ending));
  }

  private List<String> notices(@Nullable Ending ending) {
    List<String> notices = new ArrayList<>();
    if (stepsLeftOut > 0) {
      notices.add(
          String.format(
              Locale.ROOT,
              "This page holds only the first %,d of %,d steps, and counts only their messages.",
              steps.size(),
              steps.size() + stepsLeftOut));
    }
    if (ending == null) {
      notices.add(Export.CUT_SHORT);
    } else if (stepsLeftOut > 0) {
      notices.add("After the last step: " + ending.sentence());
    }
    if (unmatchedReceives > 0) {
      notices.add(
          String.format(
              Locale.ROOT,
              "Received, but with no record of the sending and so not drawn: %,d of the messages.",
              unmatchedReceives));
    }
    return notices;
  }

  private TraceData.Step convert(Step step) {
    Narration told = narrator.narrate(step);
    if (step.kind() == Step.Kind.RECEIVE && told.arrived() == null) {
      unmatchedReceives++;
    }
    characters += told.headline().length();
    told.changes()
        .forEach(change -> characters += change.value().length() + change.summary().length());
    Step.Look look = step.look();
    return new TraceData.Step(
        step.kind().name().toLowerCase(Locale.ROOT),
        process(step.node()),
        step.timeNanos() / 1e6,
        told.headline(),
        step.rule(),
        messageById.getOrDefault(step.message(), -1),
        told.changes(),
        look == null
            ? null
            : new TraceData.Look(
                look.state(), process(look.parent()), look.tokens(), look.caption()),
        addMessages(step, told),
        told.notes(),
        step.kind() == Step.Kind.PARTITION ? cuts(step.detail()) : List.of());
  }

  private List<Integer> addMessages(Step step, Narration told) {
    List<Integer> positions = new ArrayList<>();
    for (int i = 0; i < step.sent().size(); i++) {
      Step.Sent sent = step.sent().get(i);
      String text = told.sent().get(i).text();
      characters += text.length();
      messageById.put(sent.id(), messages.size());
      positions.add(messages.size());
      messages.add(
          new TraceData.Message(
              process(step.node()),
              process(sent.to()),
              type(sent.type()),
              text,
              ValueText.ofLabel(sent.type(), sent.fields()),
              sent.counted()));
    }
    return positions;
  }

  /** Reads sides, as in "1,2 | 3,4,5", or one-way cuts, as in "1>2 1>3". Other text cuts none. */
  private List<TraceData.Cut> cuts(String detail) {
    List<TraceData.Cut> cuts = new ArrayList<>();
    List<List<Integer>> sides = new ArrayList<>();
    for (String word : Splitter.onPattern(" \\| | ").split(detail)) {
      List<List<Integer>> ends = Splitter.on('>').splitToStream(word).map(this::group).toList();
      if (ends.size() > 2 || ends.stream().anyMatch(group -> group.contains(-1))) {
        return List.of();
      } else if (ends.size() == 2) {
        cuts.add(new TraceData.Cut(ends, true));
      } else {
        sides.addAll(ends);
      }
    }
    cuts.add(new TraceData.Cut(sides, false));
    return cuts;
  }

  private List<Integer> group(String names) {
    return Splitter.on(',').splitToStream(names).map(this::process).toList();
  }

  private TraceData.Link link(Header.Link link) {
    return new TraceData.Link(
        process(link.from()), process(link.to()), link.cost(), link.costBack());
  }

  private int process(@Nullable String name) {
    return processes.getOrDefault(name, -1);
  }

  private int type(String name) {
    return types.computeIfAbsent(name, first -> types.size());
  }
}
