package dev.caucus.algorithms;

import static java.util.Objects.requireNonNull;

import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Values;
import dev.caucus.trace.JudgedByHistory;
import dev.caucus.trace.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a run of {@link KTrees} and judges it. It never compares two processes' clocks: holders
 * count as simultaneous unless a chain of messages orders them, and a wait begins and ends on one
 * process.
 */
final class KTreesHistorian implements JudgedByHistory.Historian {
  private static final String ASK = MessageTypes.name(KTrees.Ask.class);
  private static final String ENTER = MessageTypes.name(KTrees.Enter.class);
  private static final String TOKEN = MessageTypes.name(KTrees.Token.class);
  private static final List<String> COST_COLUMNS = List.of("WALK", "REQUEST", TOKEN, "JOIN");

  /** One of --requests, and the messages that it caused, by type. */
  private record Cost(NodeId asker, Map<String, Integer> sent) {}

  /** What travels with a message. Only a token has a chain. */
  private record Stamp(Sections.Past past, int chain, @Nullable Cost cost) {}

  private static final class Timeline {
    Sections.Past past = Sections.Past.NOTHING;
    int chain = Sections.NO_CHAIN;
    long askedAtNanos;
  }

  private final KTreesLoad load;
  private final Function<List<Report>, Outcome> judgeTrees;
  private final Sections sections = new Sections();
  private final Map<String, Timeline> timelines = new HashMap<>();
  private final Map<Long, Stamp> inFlight = new HashMap<>();
  private final LongSummaryStatistics waitNanos = new LongSummaryStatistics();
  private final List<Cost> costs = new ArrayList<>();
  private final Map<String, Deque<Cost>> comingRequests = new HashMap<>();
  private long messages;

  KTreesHistorian(Setup setup, Function<List<Report>, Outcome> judgeTrees) {
    this.judgeTrees = judgeTrees;
    load = new KTreesLoad(setup);
    for (NodeId asker : load.requests()) {
      Cost cost = new Cost(asker, new HashMap<>());
      costs.add(cost);
      comingRequests.computeIfAbsent(asker.name(), unused -> new ArrayDeque<>()).add(cost);
    }
  }

  @Override
  public void accept(Step step) {
    Timeline timeline = timelines.computeIfAbsent(step.node(), unused -> new Timeline());
    Cost cost = null;
    if (step.kind() == Step.Kind.RECEIVE) {
      cost = receive(requireNonNull(inFlight.remove(step.message())), timeline);
    } else if (step.kind() == Step.Kind.INPUT && comingRequests.containsKey(step.node())) {
      cost = comingRequests.get(step.node()).poll();
    }
    for (Step.Note note : step.notes()) {
      note(note.type(), step.timeNanos(), timeline);
    }
    for (Step.Sent sent : step.sent()) {
      int chain = sent.type().equals(TOKEN) ? timeline.chain : Sections.NO_CHAIN;
      inFlight.put(sent.id(), new Stamp(timeline.past, chain, cost));
      messages++;
      if (cost != null) {
        cost.sent().merge(sent.type(), 1, Integer::sum);
      }
    }
  }

  private static @Nullable Cost receive(Stamp stamp, Timeline timeline) {
    timeline.past = timeline.past.merge(stamp.past());
    if (stamp.chain() != Sections.NO_CHAIN) {
      timeline.chain = stamp.chain();
    }
    return stamp.cost();
  }

  private void note(String type, long timeNanos, Timeline timeline) {
    if (type.equals(ASK)) {
      timeline.askedAtNanos = timeNanos;
    } else if (type.equals(ENTER)) {
      waitNanos.accept(timeNanos - timeline.askedAtNanos);
      timeline.chain = sections.enter(timeline.past, timeline.chain);
    } else {
      timeline.past = sections.leave(timeline.past, timeline.chain);
    }
  }

  @Override
  public Outcome conclude(List<Report> reports) {
    Outcome trees = judgeTrees.apply(reports);
    long entries = waitNanos.getCount();
    int maxHolders = sections.width();
    Map<String, Object> result = new LinkedHashMap<>();
    result.put("entries", entries);
    result.put("maxHolders", (long) maxHolders);
    result.put("permits", (long) load.permits());
    result.put("messagesPerEntry", rounded(entries == 0 ? 0 : (double) messages / entries));
    result.put("meanWaitMs", rounded(waitNanos.getAverage() / 1e6));
    result.put("maxWaitMs", rounded(entries == 0 ? 0 : waitNanos.getMax() / 1e6));
    List<Outcome.Table> tables = new ArrayList<>(List.of(summary(result)));
    if (!costs.isEmpty()) {
      tables.add(costOfEachRequest());
    }
    tables.addAll(trees.tables());
    result.putAll(trees.result());
    return new Outcome(problem(entries, maxHolders).orElse(trees.problem()), result, tables);
  }

  private Optional<String> problem(long entries, int maxHolders) {
    if (maxHolders > load.permits()) {
      return Optional.of(
          "%s nodes could have been inside at once, and K is %s."
              .formatted(maxHolders, load.permits()));
    }
    long wanted = (long) load.entries() + costs.size();
    return entries < wanted
        ? Optional.of("Only %s of %s requests were served.".formatted(entries, wanted))
        : Optional.empty();
  }

  private static Outcome.Table summary(Map<String, Object> figures) {
    return new Outcome.Table(
        "Critical sections",
        List.of("ENTRIES", "MOST AT ONCE", "K", "MESSAGES EACH", "MEAN WAIT (MS)", "LONGEST (MS)"),
        List.of(figures.values().stream().map(String::valueOf).toList()));
  }

  private Outcome.Table costOfEachRequest() {
    return new Outcome.Table(
        "Messages for each request",
        Stream.concat(Stream.of("ASKER"), COST_COLUMNS.stream()).toList(),
        Views.list(
            costs,
            cost ->
                Stream.concat(
                        Stream.of(cost.asker().name()),
                        COST_COLUMNS.stream().map(t -> cost.sent().getOrDefault(t, 0).toString()))
                    .toList()));
  }

  private static Object rounded(double value) {
    return Values.number(Math.round(value * 100) / 100.0);
  }
}
