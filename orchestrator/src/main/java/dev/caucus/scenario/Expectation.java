package dev.caucus.scenario;

import static java.util.stream.Collectors.joining;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Report;
import dev.caucus.machine.Values;
import dev.caucus.tracefile.ValueText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something that a scenario claims of its run. */
public sealed interface Expectation {
  /** What is the case instead, if the claim is false. */
  Optional<String> objection(Evidence evidence);

  /** Whether it is about the verdict, and so ends the run. */
  default boolean endsRun() {
    return false;
  }

  /** What can be known of a run at one moment. */
  interface Evidence {
    List<Report> reports();

    Map<String, Long> messages();

    Observer observer();

    /** Ends the run, if it has not ended. */
    Outcome outcome();
  }

  /** Every node that is up names this leader, or none. */
  record Leader(@Nullable NodeId leader) implements Expectation {
    @Override
    public Optional<String> objection(Evidence evidence) {
      List<Report> nodes =
          evidence.reports().stream().filter(report -> !report.node().isHelper()).toList();
      if (nodes.isEmpty() && leader != null) {
        return Optional.of("no node is up");
      }
      return nodes.stream()
          .filter(report -> !Objects.equals(report.leader(), leader))
          .findFirst()
          .map(
              report ->
                  "node %s names %s as the leader"
                      .formatted(report.node(), ValueText.of(report.leader())));
    }
  }

  /** Exactly these name themselves. */
  record Leaders(Set<NodeId> leaders) implements Expectation {
    @Override
    public Optional<String> objection(Evidence evidence) {
      List<NodeId> found =
          evidence.reports().stream()
              .filter(report -> report.node().equals(report.leader()))
              .map(Report::node)
              .toList();
      return unless(Set.copyOf(found).equals(leaders), "the leaders are " + found);
    }
  }

  /** A range for the messages of one type or, if that is null, for all. */
  record Count(@Nullable String type, long least, long most) {}

  /** So many have been sent since the run began. */
  record Sent(List<Count> counts) implements Expectation {
    @Override
    public Optional<String> objection(Evidence evidence) {
      Map<String, Long> sent = evidence.messages();
      long total = sent.values().stream().mapToLong(Long::longValue).sum();
      boolean met =
          counts.stream()
              .allMatch(
                  count -> {
                    long found = count.type == null ? total : sent.getOrDefault(count.type, 0L);
                    return found >= count.least && found <= count.most;
                  });
      return unless(met, "the run has sent " + describe(sent));
    }

    static String describe(Map<String, Long> sent) {
      long total = sent.values().stream().mapToLong(Long::longValue).sum();
      String byType =
          sent.entrySet().stream()
              .map(type -> type.getValue() + " " + type.getKey())
              .collect(joining(", ", " (", ")"));
      return total + (total == 1 ? " message" : " messages") + (total == 0 ? "" : byType);
    }
  }

  /** Each of the processes has this value now. */
  record Is(Variable variable, List<NodeId> processes, String value) implements Expectation {
    @Override
    public Optional<String> objection(Evidence evidence) {
      for (NodeId process : processes) {
        String found = evidence.observer().value(process, variable);
        if (!found.equals(value)) {
          return Optional.of("%s of %s is %s".formatted(variable.path(), process, found));
        }
      }
      return Optional.empty();
    }
  }

  /** The variable has had exactly these values after its first, in this order. */
  record Went(Variable variable, NodeId process, List<String> values) implements Expectation {
    @Override
    public Optional<String> objection(Evidence evidence) {
      List<String> found = evidence.observer().history(process, variable);
      return unless(
          found.equals(values),
          found.isEmpty() ? "it never changed" : "it went " + String.join(" ", found));
    }
  }

  /** A field of the run's result has this value. */
  record Result(Variable field, String value) implements Expectation {
    @Override
    public Optional<String> objection(Evidence evidence) {
      Outcome outcome = evidence.outcome();
      if (!outcome.ok()) {
        return Optional.of("the run failed");
      }
      field.requireAmong(outcome.result(), "The result");
      String found = ValueText.of(Values.plain(field.in(outcome.result())));
      return unless(found.equals(value), "it is " + found);
    }

    @Override
    public boolean endsRun() {
      return true;
    }
  }

  /** The run fails, with these words in its reason. */
  record Failure(String words) implements Expectation {
    @Override
    public Optional<String> objection(Evidence evidence) {
      String problem = evidence.outcome().problem();
      return problem == null
          ? Optional.of("the run succeeded")
          : unless(problem.contains(words), "the run failed for another reason");
    }

    @Override
    public boolean endsRun() {
      return true;
    }
  }

  private static Optional<String> unless(boolean met, String objection) {
    return met ? Optional.empty() : Optional.of(objection);
  }
}
