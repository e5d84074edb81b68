package dev.caucus.view;

import static dev.caucus.tracefile.SampleTraces.B_RECEIVES;
import static dev.caucus.tracefile.SampleTraces.END;
import static dev.caucus.tracefile.SampleTraces.HEADER;
import static dev.caucus.tracefile.SampleTraces.write;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import dev.caucus.machine.Shape;
import dev.caucus.sweep.SweepRow;
import dev.caucus.testing.Caucus;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.Ending;
import dev.caucus.tracefile.Header;
import dev.caucus.tracefile.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PagesTest {
  private static final String COLUMNS =
      "algorithm,topology,nodes,links,runs,best,mean,worst,bound,formula";

  @TempDir Path folder;

  @Test
  void writesBesideTheTraceAndSaysWhatIsMissing() throws IOException {
    Path trace = write(folder, HEADER, B_RECEIVES);
    assertThat(new Caucus(folder).json("view", trace.toString()).get("notices").toString())
        .contains("cut short", "no record of the sending");
    assertThat(folder.resolve("run.jsonl.html")).content().startsWith("<!doctype html>");
  }

  @Test
  void keepsTheFirstStepsOfALongRunAndStillTellsItsViolation() {
    List<String> none = List.of();
    TraceDataBuilder builder =
        new TraceDataBuilder(
            new Header(
                "x", "", Shape.RING, List.of("a"), none, List.of(), none, Map.of(), none, null));
    for (int i = 0; i < TraceDataBuilder.MAX_STEPS + 2; i++) {
      builder.accept(Step.fault("", 0, Step.Kind.HEAL, 0, ""));
    }
    TraceData data = builder.finish(Ending.violation("one-leader", "Two leaders."));
    assertThat(data.steps()).hasSize(TraceDataBuilder.MAX_STEPS);
    assertThat(data.ending()).isNull();
    assertThat(String.join(" ", data.notices()))
        .contains("first 250,000 of 250,002", "Two leaders.");
  }

  @Test
  void refusesMoreProcessesThanItCanDraw() throws IOException {
    String names = IntStream.range(0, 1000).mapToObj(i -> "'n" + i + "'").collect(joining(","));
    Path trace = write(folder, HEADER.replace("'b'", names), END);
    new Caucus(folder).run("view", trace.toString()).failed(2, "1,001 processes", "at most 1,000");
  }

  @Test
  void readsTheSidesOfAPartitionAndOneWayCuts() throws IOException {
    String partition = "{'kind':'partition','detail':'%s'}";
    Path trace =
        write(
            folder,
            HEADER,
            partition.formatted("a | b"),
            partition.formatted("b>a"),
            partition.formatted("a storm"));
    List<TraceData.Step> steps = TraceReader.read(trace, TraceDataBuilder::new).steps();
    assertThat(steps.get(0).cuts())
        .contains(new TraceData.Cut(List.of(List.of(0), List.of(1)), false));
    assertThat(steps.get(1).cuts())
        .contains(new TraceData.Cut(List.of(List.of(1), List.of(0)), true));
    assertThat(steps.get(2).cuts()).isEmpty();
  }

  @Test
  void readsSweepsThatWereAppendedToOneFile() throws IOException {
    Path file = sweep("a,ring,8,8,5,20,24.5,30,44,N(N+3)/2", COLUMNS, "b,ring,8,8,5,9,9,9,,");
    assertThat(SweepFile.read(file))
        .containsExactly(
            new SweepRow("a", "ring", 8, 8, 5, 20, 24.5, 30, 44.0, "N(N+3)/2"),
            new SweepRow("b", "ring", 8, 8, 5, 9, 9, 9, null, ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a,ring,8,8,5,20,"24,5",30,,   | line 2: mean is
          a,ring,8,8,5,20,24,5,30,44,N  | line 2: it has more cells
          a,ring,8,8,5,20,34,30,,       | line 2: the mean is not between
          a,ring,1.5,8,5,20,24,30,,     | line 2: nodes is
          a,ring,8,8,5,20               | line 2: mean is
          ,,,                           | has no rows
          """)
  void refusesARowThatItWouldMisread(String row, String words) throws IOException {
    Path file = sweep(row);
    assertThatThrownBy(() -> SweepFile.read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(words);
  }

  private Path sweep(String... rows) throws IOException {
    return Files.writeString(folder.resolve("sweep.csv"), COLUMNS + "\n" + String.join("\n", rows));
  }
}
