package dev.caucus.scenario;

import dev.caucus.machine.InputException;
import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.topology.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Looks up the words whose meaning depends on the run: nodes, message types and actions. */
record Vocabulary(Setup setup) {
  private static final List<String> NUMBERS =
      List.of("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten");

  NodeId node(Words words) {
    return setup.node(words.next("a node"));
  }

  /** Names may be apart by spaces, commas or both. */
  List<NodeId> nodes(List<String> words) {
    List<NodeId> nodes =
        words.stream()
            .flatMap(word -> Arrays.stream(word.split(",", -1)))
            .filter(name -> !name.isEmpty())
            .map(setup::node)
            .toList();
    if (nodes.isEmpty()) {
      throw Words.misplaced(String.join(" ", words), "a node");
    }
    return nodes;
  }

  String messageType(String word) {
    List<String> types =
        MessageTypes.under(setup.algorithm().messageType()).stream()
            .map(MessageTypes::name)
            .toList();
    return choose(word.toUpperCase(Locale.ROOT), types, "message type");
  }

  String action(String word) {
    return choose(word, setup.algorithm().actions(), "action");
  }

  static boolean isCount(String word) {
    return word.matches("\\d{1,18}") || NUMBERS.contains(word);
  }

  static long count(String word) {
    if (!isCount(word)) {
      throw Words.misplaced(word, "a count, such as 2 or two");
    }
    return NUMBERS.contains(word) ? NUMBERS.indexOf(word) : Long.parseLong(word);
  }

  private String choose(String word, List<String> choices, String kind) {
    if (!choices.contains(word)) {
      String remedy =
          choices.isEmpty() ? "it has none at all" : "choose from " + String.join(", ", choices);
      throw new InputException(
          "%s has no %s %s; %s."
              .formatted(setup.algorithm().name(), kind, Names.quote(word), remedy));
    }
    return word;
  }
}
