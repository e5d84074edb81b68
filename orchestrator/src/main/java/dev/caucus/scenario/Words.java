package dev.caucus.scenario;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of one line, taken from left to right. Keywords match in any case. */
final class Words {
  private static final Pattern WORD =
      Pattern.compile("\"([^\"]*)\"|\\S+", Pattern.UNICODE_CHARACTER_CLASS);

  private final List<String> words = new ArrayList<>();
  private final String text;
  private int taken;

  Words(String line) {
    Matcher word = WORD.matcher(line);
    int start = -1;
    int end = 0;
    while (word.find() && !word.group().startsWith("#")) {
      words.add(word.group(1) == null ? word.group() : word.group(1));
      start = start < 0 ? word.start() : start;
      end = word.end();
    }
    text = line.substring(Math.max(start, 0), end);
  }

  /** The line without its comment. */
  String text() {
    return text;
  }

  boolean hasNext() {
    return taken < words.size();
  }

  /** Whether that keyword comes after so many other words. */
  boolean isAhead(int skipped, String keyword) {
    return taken + skipped < words.size() && words.get(taken + skipped).equalsIgnoreCase(keyword);
  }

  /** Takes the next word only if it is that keyword. */
  boolean take(String keyword) {
    boolean found = isAhead(0, keyword);
    taken += found ? 1 : 0;
    return found;
  }

  /** Takes the next word. The error names what was wanted, such as "a node". */
  String next(String wanted) {
    if (!hasNext()) {
      throw new InputException("The line ends too early; add " + wanted + ".");
    }
    return words.get(taken++);
  }

  String nextKeyword(String wanted) {
    return next(wanted).toLowerCase(Locale.ROOT);
  }

  void require(String keyword) {
    String word = next("'" + keyword + "'");
    if (!word.equalsIgnoreCase(keyword)) {
      throw misplaced(word, "'" + keyword + "'");
    }
  }

  /** One word or more, up to the keyword or the end of the line. */
  List<String> upTo(String keyword, String wanted) {
    List<String> found = new ArrayList<>(List.of(next(wanted)));
    while (hasNext() && !isAhead(0, keyword)) {
      if (keyword.equals("once") && (isAhead(0, "after") || isAhead(0, "when"))) {
        throw misplaced(next(wanted), "'once', as in `crash 3 once it has sent two OK`");
      }
      found.add(next(wanted));
    }
    return found;
  }

  /** One word or more, to the end of the line. */
  List<String> rest(String wanted) {
    return upTo("\n", wanted);
  }

  void requireEnd() {
    if (hasNext()) {
      throw new InputException(
          "The statement is complete before %s; remove the rest, or put # before a comment."
              .formatted(Names.quote(words.get(taken))));
    }
  }

  static InputException misplaced(String word, String wanted) {
    return new InputException(Names.quote(word) + " makes no sense here; give " + wanted + ".");
  }
}
