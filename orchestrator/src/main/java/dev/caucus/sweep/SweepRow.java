package dev.caucus.sweep;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Values;
import dev.caucus.tracefile.OutputFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** The messages that one algorithm sent at one size, over several seeds. */
public record SweepRow(
    String algorithm,
    String topology,
    int nodes,
    int links,
    long runs,
    long best,
    double mean,
    long worst,
    @Nullable Double bound,
    @Nullable String formula) {

  public static SweepRow of(Family family, Trials.Result result) {
    LongSummaryStatistics messages = result.seeds().messages();
    return new SweepRow(
        result.sample().algorithm().name(),
        family.text(),
        result.sample().nodes().size(),
        result.sample().topology().linkCount(),
        messages.getCount(),
        messages.getMin(),
        rounded(messages.getAverage()),
        messages.getMax(),
        result.bound().map(bound -> rounded(bound.messages())).orElse(null),
        result.bound().map(Algorithm.Bound::formula).orElse(null));
  }

  /** The same, with words added to the topology that tell this series from another. */
  public SweepRow from(String source) {
    return new SweepRow(
        algorithm, topology + ", " + source, nodes, links, runs, best, mean, worst, bound, formula);
  }

  private static double rounded(double number) {
    return Math.rint(number * 100) / 100;
  }

  /** By the names of the CSV's columns, in their order. */
  public Map<String, @Nullable Object> fields() {
    return Values.variables(this);
  }

  public static void writeCsv(List<SweepRow> rows, Path file) {
    try (CSVPrinter csv = new CSVPrinter(Files.newBufferedWriter(file), CSVFormat.RFC4180)) {
      csv.printRecord(rows.getFirst().fields().keySet());
      for (SweepRow row : rows) {
        csv.printRecord(row.fields().values().stream().map(SweepRow::cell));
      }
    } catch (IOException e) {
      throw OutputFiles.cannotWrite(file, e);
    }
  }

  /** A spreadsheet would run text that begins like a formula, unless an apostrophe comes first. */
  private static String cell(@Nullable Object value) {
    return switch (value) {
      case null -> "";
      case String text when text.matches("(?s)\\s*[=+\\-@].*") -> "'" + text;
      case Double number -> BigDecimal.valueOf(number).toPlainString();
      default -> value.toString();
    };
  }
}
