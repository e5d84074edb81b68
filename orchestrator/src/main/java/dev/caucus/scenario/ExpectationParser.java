package dev.caucus.scenario;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses what follows {@code expect}. */
record ExpectationParser(Vocabulary vocabulary, Words words) {
  private static final String FORMS =
      "`leader 5`, `leaders 1,2`, `20 VALUE`, `father of 3 is 5`, `result entries is 4` or"
          + " `failure Deadlock`";

  Expectation parse() {
    if (words.isAhead(1, "of")) {
      return variable();
    }
    String first = words.nextKeyword("what to expect, such as " + FORMS);
    return switch (first) {
      case "leader" -> {
        var unused = words.take("is");
        yield new Expectation.Leader(words.take("none") ? null : vocabulary.node(words));
      }
      case "leaders" ->
          new Expectation.Leaders(
              words.take("none") ? Set.of() : Set.copyOf(vocabulary.nodes(words.rest("a node"))));
      case "result" -> {
        Variable field = new Variable(words.next("a field of the result"));
        words.require("is");
        yield new Expectation.Result(field, phrase("a value"));
      }
      case "failure" -> new Expectation.Failure(words.hasNext() ? phrase("its words") : "");
      default -> sent(first);
    };
  }

  private Expectation variable() {
    Variable variable = new Variable(words.next("a variable"));
    words.require("of");
    if (words.isAhead(1, "went")) {
      NodeId process = vocabulary.node(words);
      words.require("went");
      return new Expectation.Went(variable, process, words.rest("the values"));
    }
    List<NodeId> processes = vocabulary.nodes(words.upTo("is", "a node"));
    words.require("is");
    return new Expectation.Is(variable, processes, phrase("a value"));
  }

  private Expectation sent(String firstRange) {
    if (!Vocabulary.isCount(firstRange.split("\\.\\.", -1)[0])) {
      throw Words.misplaced(firstRange, "one such as " + FORMS);
    }
    List<Expectation.Count> counts = new ArrayList<>(List.of(count(firstRange)));
    while (words.hasNext()) {
      counts.add(count(words.nextKeyword("a count")));
    }
    return new Expectation.Sent(counts);
  }

  private Expectation.Count count(String range) {
    String[] ends = range.split("\\.\\.", 2);
    long least = Vocabulary.count(ends[0]);
    long most = Vocabulary.count(ends[ends.length - 1]);
    if (most < least) {
      throw new InputException("The range " + range + " is empty; put the lower end first.");
    }
    String type = words.nextKeyword("a message type, or 'messages' for all").replaceAll(",$", "");
    return new Expectation.Count(
        type.matches("messages?") ? null : vocabulary.messageType(type), least, most);
  }

  private String phrase(String wanted) {
    return String.join(" ", words.rest(wanted));
  }
}
