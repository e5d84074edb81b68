package dev.caucus.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Which names a node may have, and the ids that follow from them. */
public final class Names {
  private static final int MAX_BYTES = 256;
  private static final int QUOTED_CHARACTERS = 60;

  /** What a decoder leaves for bytes that it cannot read, which would merge distinct names. */
  private static final int UNDECODABLE = 0xFFFD;

  private Names() {}

  /** A user's text, fit for a message: in quotes, short, and unable to steer a terminal. */
  public static String quote(String text) {
    return '"' + printable(text, QUOTED_CHARACTERS) + '"';
  }

  /** The text up to a limit of characters, with control characters spelled out. */
  public static String printable(String text, int limit) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .limit(limit)
        .forEach(
            c ->
                shown.append(
                    isControl(c)
                        ? String.format(Locale.ROOT, "<U+%04X>", c)
                        : Character.toString(c)));
    return text.codePointCount(0, text.length()) > limit ? shown + "..." : shown.toString();
  }

  static void check(String name) {
    if (name.isBlank()) {
      throw new InputException("A node has an empty name; give every node one.");
    }
    if (name.getBytes(UTF_8).length > MAX_BYTES) {
      throw new InputException(
          "The name " + quote(name) + " is past the limit of " + MAX_BYTES + " bytes; shorten it.");
    }
    if (name.indexOf(UNDECODABLE) >= 0) {
      throw new InputException("The name " + quote(name) + " is not UTF-8; save it as UTF-8.");
    }
    if (name.codePoints().anyMatch(Names::isControl)) {
      throw new InputException("The name " + quote(name) + " has a control character; remove it.");
    }
  }

  /** Distinct names become nodes, in the same order. */
  static List<NodeId> identify(List<String> names) {
    long[] ids = asNumbers(names).orElseGet(() -> naturalRanks(names));
    List<NodeId> nodes = new ArrayList<>(ids.length);
    for (int i = 0; i < ids.length; i++) {
      nodes.add(new NodeId(i, ids[i], names.get(i)));
    }
    return nodes;
  }

  private static Optional<long[]> asNumbers(List<String> names) {
    if (!names.stream().allMatch(NaturalOrder::isWholeNumber)) {
      return Optional.empty();
    }
    try {
      return Optional.of(names.stream().mapToLong(Long::parseLong).toArray());
    } catch (NumberFormatException tooLarge) {
      // Natural order ranks such numbers as their values would.
      return Optional.empty();
    }
  }

  private static long[] naturalRanks(List<String> names) {
    Integer[] order = new Integer[names.size()];
    Arrays.setAll(order, i -> i);
    Arrays.sort(order, Comparator.comparing(names::get, NaturalOrder::compare));
    long[] ranks = new long[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank + 1L;
    }
    return ranks;
  }

  private static boolean isControl(int c) {
    boolean reordersText = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return reordersText
        || switch (Character.getType(c)) {
          case Character.CONTROL,
              Character.LINE_SEPARATOR,
              Character.PARAGRAPH_SEPARATOR,
              Character.SURROGATE ->
              true;
          default -> false;
        };
  }
}
