package dev.caucus.view;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Shape;
import dev.caucus.tracefile.Narrator.Change;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A trace as its page reads it; types.js describes the fields. Processes and messages go by their
 * position, or -1 for none. Values are text, because a browser would round a 64-bit number.
 */
record TraceData(
    String algorithm,
    String origin,
    Map<String, String> settings,
    Shape shape,
    List<String> processes,
    int helperCount,
    List<Link> links,
    List<String> messageTypes,
    Algorithm.@Nullable Bound bound,
    String boundLegend,
    List<Step> firstValues,
    List<Step> steps,
    List<Message> messages,
    @Nullable Ending ending,
    List<String> notices) {

  record Link(int from, int to, double cost, double costBack) {}

  record Step(
      String kind,
      int process,
      double millis,
      String headline,
      String rule,
      int message,
      List<Change> changes,
      @Nullable Look look,
      List<Integer> sent,
      List<String> notes,
      List<Cut> cuts) {}

  /** No message passes between the groups, or if it is one-way, from the first to the second. */
  record Cut(List<List<Integer>> groups, boolean oneWay) {}

  record Look(String state, int parent, int tokens, String caption) {}

  record Message(int from, int to, int type, String text, String label, boolean counted) {}

  record Ending(boolean ok, @Nullable String violated, String sentence) {}
}
