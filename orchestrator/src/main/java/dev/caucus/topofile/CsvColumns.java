package dev.caucus.topofile;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Names;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Where an edge list keeps the parts of a link.
 *
 * @param cost negative if no column has costs
 * @param header empty if the file has none
 */
record CsvColumns(int from, int to, int cost, List<String> header) {
  static final CsvColumns WITHOUT_HEADER = new CsvColumns(0, 1, 2, List.of());

  private static final List<String> FROM = List.of("from", "source", "src", "origin", "node1");
  private static final List<String> TO =
      List.of("to", "target", "dst", "dest", "destination", "node2");
  private static final List<String> COST =
      List.of("cost", "weight", "metric", "distance", "length", "latency", "delay");
  private static final List<String> ROW_NUMBER = List.of("", "id", "key", "index", "label");

  /** What "Source ID", "from_node" and "Cost (ms)" add to the word that matters. */
  private static final Pattern DECORATION =
      Pattern.compile("[(\\[].*|(?<=.)(?:node|id|name|s|_ms)$|^(?:link|edge)|[\\s_.-]");

  /** The columns that this row names, if it is a header. */
  static Optional<CsvColumns> namedBy(List<String> row) {
    List<String> names = row.stream().map(CsvColumns::plain).toList();
    int from = find(FROM, names);
    int to = find(TO, names);
    int cost = find(COST, names);
    // In "source,target,3" they are nodes.
    if (row.stream().anyMatch(CsvCosts::isNumber)) {
      return Optional.empty();
    }
    if (from >= 0 && to >= 0) {
      return Optional.of(new CsvColumns(from, to, cost, row));
    }
    if (cost == 2 && from <= 0 && (to < 0 || to == 1)) {
      return Optional.of(new CsvColumns(0, 1, cost, row));
    }
    if (cost >= 0 && (from < 0) != (to < 0)) {
      throw new InputException(
          "The header has no column named %s; add one.".formatted(from < 0 ? "from" : "to"));
    }
    return Optional.empty();
  }

  /** Refuses a cell that may be a cost, or part of one, and would go unread. */
  void checkOtherCells(List<String> row) {
    int width = header.isEmpty() ? 3 : header.size();
    for (int i = 0; i < row.size(); i++) {
      String cell = row.get(i);
      if (i >= width && !cell.isEmpty()) {
        throw new InputException(
            ("The cell %s is beyond the %s columns; name every column in a header such as"
                    + " from,to,cost, and quote any cell that holds the separator.")
                .formatted(Names.quote(cell), width));
      }
      if (cost < 0 && i != from && i != to && CsvCosts.isNumber(cell) && !numbersRows(i)) {
        throw new InputException(
            "No column is named cost, but column %s, %s, has numbers; name it cost, or remove it."
                .formatted(i + 1, Names.quote(header.get(i))));
      }
    }
  }

  private boolean numbersRows(int column) {
    String name = header.get(column);
    return name.isEmpty() ? column < from : ROW_NUMBER.contains(plain(name));
  }

  private static String plain(String name) {
    return DECORATION.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  private static int find(List<String> synonyms, List<String> names) {
    return synonyms.stream().mapToInt(names::indexOf).filter(i -> i >= 0).findFirst().orElse(-1);
  }
}
