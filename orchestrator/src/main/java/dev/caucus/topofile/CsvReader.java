package dev.caucus.topofile;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Names;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads an edge list of {@code from,to[,cost]}, as people type it and spreadsheets save it. */
final class CsvReader {
  private static final int SAMPLE_CHARACTERS = 1 << 16;
  private static final int LONGER_THAN_ANY_NAME = 1024;
  private static final int ZERO_WIDTH_SPACE = 0x200B;

  private final FileGraph graph;
  private final char separator;
  private final CsvCosts costs;
  private @Nullable CsvColumns columns;
  private long firstTitleLine;

  private CsvReader(char separator, FileGraph graph) {
    this.graph = graph;
    this.separator = separator;
    costs = new CsvCosts(separator, graph);
  }

  static void read(Reader text, FileGraph graph) throws IOException {
    char[] sample = new char[SAMPLE_CHARACTERS];
    int length = IOUtils.read(text, sample);
    String start = new String(sample, 0, length);
    if (start.indexOf(0) >= 0) {
      throw new InputException(
          "The file has NUL bytes, so it is not UTF-8 text; save it as CSV in UTF-8.");
    }
    PushbackReader whole = new PushbackReader(text, SAMPLE_CHARACTERS);
    whole.unread(sample, 0, length);
    new CsvReader(CsvSeparator.of(start), graph).readRows(whole);
  }

  private void readRows(Reader text) throws IOException {
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setCommentMarker('#')
            .setIgnoreEmptyLines(false)
            .setIgnoreSurroundingSpaces(separator != '\t' && separator != ' ')
            .get();
    try (CSVParser parser = format.parse(text)) {
      for (CSVRecord record : parser) {
        graph.at(parser.getCurrentLineNumber());
        readRow(cellsOf(record));
      }
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException) {
        graph.at(graph.line() + 1);
        throw new InputException(
            "A quote is unbalanced; put quotes round a whole cell, and double any inside it.", e);
      }
      throw e.getCause();
    }
    if (columns == null) {
      refuseTitles();
    }
    costs.checkMarks();
  }

  private void readRow(List<String> row) {
    int filled = 0;
    for (String cell : row) {
      filled += cell.isEmpty() ? 0 : 1;
    }
    if (filled == 0 || startsComment(row.getFirst())) {
      return;
    }
    if (columns != null) {
      readLink(row, columns);
    } else if (filled > 1) {
      readFirstRow(row);
    } else if (firstTitleLine == 0) {
      firstTitleLine = graph.line();
    }
  }

  /** The parser knows only comments that are not indented. */
  private static boolean startsComment(String cell) {
    return cell.equals("#") || cell.startsWith("# ");
  }

  private void readFirstRow(List<String> row) {
    Optional<CsvColumns> named = CsvColumns.namedBy(row);
    columns = named.orElse(CsvColumns.WITHOUT_HEADER);
    if (named.isEmpty()) {
      refuseTitles();
      String cost = cell(row, columns.cost());
      if (!cost.isEmpty() && !CsvCosts.isNumber(cost)) {
        throw Cost.notANumber(cost, ", or, if this is a header, name the columns from,to,cost");
      }
      readLink(row, columns);
    }
  }

  /** A lone cell is a title if a header follows. Otherwise it may be half a link. */
  private void refuseTitles() {
    if (firstTitleLine > 0) {
      graph.at(firstTitleLine);
      throw incompleteLink();
    }
  }

  private void readLink(List<String> row, CsvColumns layout) {
    if (row.equals(layout.header())) {
      return;
    }
    String from = name(cell(row, layout.from()));
    String to = name(cell(row, layout.to()));
    layout.checkOtherCells(row);
    graph.link(from, to, costs.parse(cell(row, layout.cost())), true);
  }

  private static String name(String cell) {
    if (cell.isEmpty()) {
      throw incompleteLink();
    }
    if (cell.startsWith("#")) {
      throw new InputException(
          "The name %s starts with #, which would make its own rows comments; rename it."
              .formatted(Names.quote(cell)));
    }
    // An accent may be one character or two, and both look the same. Normalizing can take
    // quadratic time, so a cell too long for any name goes on to be refused as it is.
    return cell.length() > LONGER_THAN_ANY_NAME
        ? cell
        : Normalizer.normalize(cell, Normalizer.Form.NFC);
  }

  private static InputException incompleteLink() {
    return new InputException(
        "The row does not name two nodes; write from,to or from,to,cost, with one kind of"
            + " separator throughout, or start the line with # to skip it.");
  }

  private static String cell(List<String> row, int column) {
    return column >= 0 && column < row.size() ? row.get(column) : "";
  }

  private List<String> cellsOf(CSVRecord record) {
    List<String> cells = new ArrayList<>(record.size());
    for (String value : record.values()) {
      // A run of spaces is one separator.
      if (separator != ' ' || !value.isEmpty()) {
        cells.add(trim(value));
      }
    }
    return cells;
  }

  private static String trim(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && isInvisible(cell.charAt(start))) {
      start++;
    }
    while (start < end && isInvisible(cell.charAt(end - 1))) {
      end--;
    }
    return cell.substring(start, end);
  }

  private static boolean isInvisible(char c) {
    return Characters.isSpace(c) || c == ZERO_WIDTH_SPACE;
  }
}
