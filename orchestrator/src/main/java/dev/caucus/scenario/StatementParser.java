package dev.caucus.scenario;

import dev.caucus.machine.Durations;
import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.scenario.Action.Verb;
import dev.caucus.topology.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the statements of one run, in their order. */
final class StatementParser {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
  private static final String KEYWORDS =
      "run, say, explain, show, expect, settle, wait, tell, crash, restart, wipe, pause, resume,"
          + " hold, release, mislead, partition, cut, heal, delay, drop or deliver";

  private final Vocabulary vocabulary;
  private boolean runHasEnded;

  StatementParser(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
  }

  Statement parse(Words words) {
    String keyword = words.nextKeyword("a statement");
    Statement statement =
        switch (keyword) {
          case "explain" -> new Statement.Explain(explained(words));
          case "show" ->
              new Statement.Show(words.rest("a variable").stream().map(Variable::new).toList());
          case "expect" -> new Statement.Expect(new ExpectationParser(vocabulary, words).parse());
          case "settle" -> new Statement.Settle();
          case "wait" -> waiting(words);
          default -> act(keyword, words);
        };
    words.requireEnd();
    if (statement instanceof Statement.Expect expect) {
      runHasEnded |= expect.expectation().endsRun();
    } else if (runHasEnded && !(statement instanceof Statement.Show)) {
      throw new InputException(
          "The run has ended, at `expect result` or `expect failure`; move this line above that.");
    }
    return statement;
  }

  private List<NodeId> explained(Words words) {
    if (words.take("off")) {
      return List.of();
    }
    return words.hasNext()
        ? vocabulary.nodes(words.rest("a node"))
        : vocabulary.setup().processes();
  }

  private Statement waiting(Words words) {
    if (words.take("until")) {
      return new Statement.WaitUntil(trigger(words, null));
    }
    Duration span = Durations.parse(String.join(" ", words.rest("a duration, such as 2s")));
    if (span.compareTo(LONGEST_WAIT) > 0) {
      throw new InputException("A wait's limit is 10m; give a shorter one.");
    }
    return new Statement.Wait(span);
  }

  private Statement act(String keyword, Words words) {
    Action action = action(keyword, words);
    return new Statement.Act(action, words.take("once") ? trigger(words, subject(action)) : null);
  }

  private Action action(String keyword, Words words) {
    return switch (keyword) {
      case "crash", "restart", "wipe", "pause", "resume", "hold", "release", "mislead" -> {
        Verb verb = Verb.valueOf(keyword.toUpperCase(Locale.ROOT));
        yield words.take("leader")
            ? new Action.OnLeader(verb)
            : new Action.OnProcesses(verb, vocabulary.nodes(words.upTo("once", "a node")));
      }
      case "tell" -> {
        NodeId process = vocabulary.node(words);
        words.require("to");
        yield new Action.Tell(process, vocabulary.action(words.next("an action")));
      }
      case "partition" -> partition(words);
      case "cut" -> {
        words.require("from");
        NodeId from = vocabulary.node(words);
        words.require("to");
        yield new Action.Cut(from, vocabulary.node(words));
      }
      case "heal" -> new Action.Heal();
      case "delay", "drop" -> intercept(keyword.equals("drop"), words);
      case "deliver" -> new Action.Deliver();
      default ->
          throw new InputException(
              "There is no statement %s; begin with %s.".formatted(Names.quote(keyword), KEYWORDS));
    };
  }

  private Action partition(Words words) {
    List<List<NodeId>> sides = new ArrayList<>();
    for (String side : words.upTo("once", "the sides, as in 1,2 3,4,5")) {
      if (side.startsWith(",") || side.endsWith(",")) {
        throw new InputException("A space ends a side, so put none beside a comma: 1,2 3,4,5.");
      }
      sides.add(vocabulary.nodes(List.of(side)));
    }
    Set<NodeId> named = new HashSet<>();
    if (!sides.stream().flatMap(List::stream).allMatch(named::add)) {
      throw new InputException("A node is named twice; put each on one side.");
    }
    List<NodeId> rest =
        vocabulary.setup().nodes().stream().filter(node -> !named.contains(node)).toList();
    if (!rest.isEmpty()) {
      sides.add(rest);
    }
    if (sides.size() < 2) {
      throw new InputException("All the nodes are on one side; write two, as in 1,2 3,4,5.");
    }
    return new Action.Partition(sides);
  }

  private Action intercept(boolean drop, Words words) {
    String type =
        words.take("messages")
            ? null
            : vocabulary.messageType(words.next("a message type, or 'messages' for all"));
    NodeId from = words.take("from") ? vocabulary.node(words) : null;
    NodeId to = words.take("to") ? vocabulary.node(words) : null;
    return new Action.Intercept(drop, type, from, to);
  }

  private Trigger trigger(Words words, @Nullable NodeId it) {
    NodeId process = it != null && words.take("it") ? it : vocabulary.node(words);
    words.require("has");
    String verb = words.nextKeyword("'sent' or 'received'");
    if (!verb.equals("sent") && !verb.equals("received")) {
      throw Words.misplaced(verb, "'sent' or 'received'");
    }
    String number = words.nextKeyword("a count");
    if (Vocabulary.count(number) == 0) {
      throw Words.misplaced(number, "a count from 1 up");
    }
    String type = vocabulary.messageType(words.next("a message type"));
    return new Trigger(process, verb.equals("received"), Vocabulary.count(number), type);
  }

  /** The process that "it" stands for, if the action is about just one. */
  private static @Nullable NodeId subject(Action action) {
    return switch (action) {
      case Action.OnProcesses on when on.processes().size() == 1 -> on.processes().getFirst();
      case Action.Tell tell -> tell.process();
      default -> null;
    };
  }
}
