package dev.caucus.topofile;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Names;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads costs with a decimal point or comma. In 1,250 or 1.250 the mark may instead group
 * thousands, so the file's other costs, or else its separator, must show that it is decimal.
 */
final class CsvCosts {
  private static final Pattern MAY_BE_GROUPED = Pattern.compile("\\+?[1-9]\\d{0,2}[.,]\\d{3}");

  private record Doubt(String text, long line) {}

  private final FileGraph graph;
  private final char usualMark;
  private final Set<Character> provenMarks = new HashSet<>();
  private final Map<Character, Doubt> firstDoubts = new LinkedHashMap<>();

  CsvCosts(char separator, FileGraph graph) {
    this.graph = graph;
    usualMark = separator == ';' ? ',' : '.';
  }

  static boolean isNumber(String text) {
    return Cost.isNumber(text.replace(',', '.'));
  }

  double parse(String text) {
    if (text.isEmpty()) {
      return Cost.MISSING.value();
    }
    char mark = text.indexOf(',') >= 0 ? ',' : '.';
    if (text.indexOf(mark) < 0) {
      return Cost.parse(text);
    }
    if (MAY_BE_GROUPED.matcher(text).matches()) {
      firstDoubts.putIfAbsent(mark, new Doubt(text, graph.line()));
    } else {
      provenMarks.add(mark);
    }
    return Cost.parse(mark == ',' && isNumber(text) ? text.replace(',', '.') : text);
  }

  /** Call once every cost has been parsed. */
  void checkMarks() {
    Set<Character> decimalMarks = provenMarks.isEmpty() ? Set.of(usualMark) : provenMarks;
    firstDoubts.forEach(
        (mark, doubt) -> {
          if (!decimalMarks.contains(mark)) {
            graph.at(doubt.line());
            throw new InputException(
                "The cost %s is ambiguous; write %s for thousands, or %s0 for a fraction."
                    .formatted(
                        Names.quote(doubt.text()),
                        doubt.text().replace(mark.toString(), ""),
                        doubt.text()));
          }
        });
  }
}
