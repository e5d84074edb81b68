package dev.caucus.view;

import dev.caucus.machine.InputException;
import dev.caucus.sweep.SweepRow;
import dev.caucus.tracefile.TraceReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Makes the self-contained page for a trace, or for some sweeps. */
public final class Pages {
  private Pages() {}

  /** A page, and the sentences in which it says what it leaves out. */
  public record Made(String html, List<String> notices) {}

  public static Made of(List<Path> files) {
    if (files.stream().allMatch(Pages::isSweep)) {
      return new Made(Page.SWEEP.html(sweeps(files)), List.of());
    }
    if (files.size() > 1) {
      throw new InputException("Only sweeps share a page; give one trace, or only .csv files.");
    }
    TraceData trace = TraceReader.read(files.getFirst(), TraceDataBuilder::new);
    return new Made(Page.TRACE.html(trace), trace.notices());
  }

  /** Two files may differ in what no column tells, such as faults, so each has its own lines. */
  static List<SweepRow> sweeps(List<Path> files) {
    return files.stream()
        .flatMap(
            file ->
                SweepFile.read(file).stream()
                    .map(row -> files.size() == 1 ? row : row.from(file.toString())))
        .toList();
  }

  private static boolean isSweep(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".csv");
  }
}
