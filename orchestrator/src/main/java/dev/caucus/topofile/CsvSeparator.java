package dev.caucus.topofile;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Finds what separates the cells of a table, from its first lines. */
public final class CsvSeparator {
  /** A tie goes to the earlier, because a decimal comma may stand in a cell beside the others. */
  private static final List<Character> CANDIDATES = List.of('\t', ';', ',', '|');

  private static final int LINES_SAMPLED = 50;
  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");

  private CsvSeparator() {}

  /** The one that splits the most lines, or else a space. */
  public static char of(String start) {
    List<String> lines =
        start
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .limit(LINES_SAMPLED)
            .map(line -> QUOTED.matcher(line).replaceAll("cell"))
            .toList();
    char best = ' ';
    long mostSplit = 0;
    for (char candidate : CANDIDATES) {
      long split = lines.stream().filter(line -> splits(line, candidate)).count();
      if (split > mostSplit) {
        best = candidate;
        mostSplit = split;
      }
    }
    return best;
  }

  private static boolean splits(String line, char separator) {
    List<String> cells =
        Arrays.stream(line.split(Pattern.quote(String.valueOf(separator))))
            .map(String::strip)
            .filter(cell -> !cell.isEmpty())
            .toList();
    // In "A,<tab>B" the tab is only padding.
    return cells.size() >= 2 && !isPunctuation(cells.get(0), cells.get(1));
  }

  private static boolean isPunctuation(String before, String after) {
    return CANDIDATES.contains(before.charAt(before.length() - 1))
        || CANDIDATES.contains(after.charAt(0));
  }
}
