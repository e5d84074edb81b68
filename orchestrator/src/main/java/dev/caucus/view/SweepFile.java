package dev.caucus.view;

import dev.caucus.machine.InputException;
import dev.caucus.sweep.SweepRow;
import dev.caucus.topofile.CsvSeparator;
import dev.caucus.topology.Names;
import dev.caucus.tracefile.InputFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads the CSV of a sweep. Sweeps that were appended to one file each keep their header. */
final class SweepFile {
  private static final long MAX_BYTES = 1 << 20;
  private static final List<String> REQUIRED =
      List.of("algorithm", "topology", "nodes", "links", "runs", "best", "mean", "worst");
  private static final Pattern NUMBER = Pattern.compile("\\d+([.,]\\d+)?([eE][+-]?\\d{1,2})?");
  // A sweep has at most two decimals, so three may well be thousands.
  private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  private final Path file;
  private final List<SweepRow> rows = new ArrayList<>();
  private List<String> columns = List.of();
  private List<String> cells = List.of();
  private long line;

  private SweepFile(Path file) {
    this.file = file;
  }

  static List<SweepRow> read(Path file) {
    InputFiles.requireReadable(file, MAX_BYTES, "sweep over fewer sizes");
    SweepFile sweep = new SweepFile(file);
    try {
      sweep.parse(Files.readString(file).replace("\uFEFF", ""));
    } catch (UncheckedIOException e) {
      throw unreadable(file, Objects.requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
    if (sweep.rows.isEmpty()) {
      throw new InputException(
          "%s has no rows under a header with %s; write a sweep with `caucus simulate --csv`."
              .formatted(file, String.join(", ", REQUIRED)));
    }
    return sweep.rows;
  }

  private static InputException unreadable(Path file, IOException cause) {
    return cause instanceof CharacterCodingException
        ? new InputException(file + " is not UTF-8 text; save it as CSV in UTF-8.", cause)
        : InputFiles.cannotRead(file, cause);
  }

  private void parse(String text) throws IOException {
    CSVFormat format = CSVFormat.DEFAULT.builder().setDelimiter(CsvSeparator.of(text)).get();
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (CSVRecord record : parser) {
        line = parser.getCurrentLineNumber();
        add(record.stream().map(String::strip).toList());
      }
    }
  }

  private void add(List<String> row) {
    cells = row;
    List<String> asNames = row.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList();
    if (asNames.containsAll(REQUIRED)) {
      columns = asNames;
    } else if (!columns.isEmpty() && !String.join("", row).isEmpty()) {
      rows.add(parseRow());
    }
  }

  private SweepRow parseRow() {
    if (cells.stream().skip(columns.size()).anyMatch(cell -> !cell.isEmpty())) {
      throw wrong("it has more cells than the header; quote any that holds a comma");
    }
    if (text("algorithm").isEmpty() || text("topology").isEmpty()) {
      throw wrong("it lacks the algorithm or the topology; remove any row of totals or remarks");
    }
    SweepRow row =
        new SweepRow(
            words("algorithm"),
            words("topology"),
            (int) whole("nodes", Integer.MAX_VALUE),
            (int) whole("links", Integer.MAX_VALUE),
            whole("runs", Long.MAX_VALUE),
            whole("best", Long.MAX_VALUE),
            number("mean"),
            whole("worst", Long.MAX_VALUE),
            text("bound").isEmpty() ? null : number("bound"),
            words("formula"));
    if (row.best() > row.mean() || row.mean() > row.worst()) {
      throw wrong("the mean is not between best and worst; correct the row");
    }
    return row;
  }

  private String text(String column) {
    int index = columns.indexOf(column);
    return index < 0 || index >= cells.size() ? "" : cells.get(index);
  }

  /** Without the apostrophe that kept a spreadsheet from running it. */
  private String words(String column) {
    return text(column).replaceFirst("^'(?=\\s*[=+\\-@])", "");
  }

  private long whole(String column, long most) {
    double number = number(column);
    if (number % 1 != 0 || number > (double) most) {
      throw wrong(
          column + " is " + Names.quote(text(column)) + "; give a count, without separators");
    }
    return (long) number;
  }

  private double number(String column) {
    String text = text(column);
    if (text.length() > 40 || !NUMBER.matcher(text).matches()) {
      throw wrong(column + " is " + Names.quote(text) + "; write a number such as 1234.5");
    }
    if (AMBIGUOUS.matcher(text).matches()) {
      throw wrong(
          column
              + " is "
              + Names.quote(text)
              + "; write it without a thousands separator, and with two decimals at most");
    }
    return Double.parseDouble(text.replace(',', '.'));
  }

  private InputException wrong(String causeAndRemedy) {
    return new InputException("%s, line %s: %s.".formatted(file, line, causeAndRemedy));
  }
}
