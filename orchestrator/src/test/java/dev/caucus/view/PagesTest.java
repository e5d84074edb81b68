package dev.caucus.view;

import static dev.caucus.tracefile.SampleTraces.B_RECEIVES;
import static dev.caucus.tracefile.SampleTraces.END;
import static dev.caucus.tracefile.SampleTraces.HEADER;
import static dev.caucus.tracefile.SampleTraces.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import dev.caucus.machine.Shape;
import dev.caucus.sweep.SweepRow;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.Mutations;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.Ending;
import dev.caucus.tracefile.Header;
import dev.caucus.tracefile.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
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
          a,ring,1.000,8,5,20,24,30,,   | line 2: nodes is "1.000"; write it without
          a,ring,8,8,5,1,"2,400",3000,, | line 2: mean is "2,400"; write it without
          a,ring,8,8,5,20,24,5,30,44,N  | line 2: it has more cells
          a,ring,8,8,5,20,34,30,,       | line 2: the mean is not between
          a,ring,1.5,8,5,20,24,30,,     | line 2: nodes is
          a,ring,8,8,5,20               | line 2: mean is
          Total,,8,8,5,20,24,30,,       | line 2: it lacks the algorithm or the topology
          ,,,                           | has no rows
          """)
  void refusesARowThatItWouldMisread(String row, String words) throws IOException {
    Path file = sweep(row);
    assertThatThrownBy(() -> SweepFile.read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(words);
  }

  @Test
  void readsASweepAsASpreadsheetInEuropeSavesIt() throws IOException {
    String text = "\uFEFF" + COLUMNS.replace(',', ';') + "\r\n'-a;ring;8;8;5;20;24,5;30;44;N\r\n";
    assertThat(SweepFile.read(Files.writeString(folder.resolve("sweep.csv"), text)))
        .containsExactly(new SweepRow("-a", "ring", 8, 8, 5, 20, 24.5, 30, 44.0, "N"));
  }

  @Test
  void sweepsFromTwoFilesStayTwoSeries() throws IOException {
    Path calm = sweep("a,ring,8,8,5,9,9,9,,");
    Path faulty = Files.copy(calm, folder.resolve("faulty.csv"));
    assertThat(Pages.sweeps(List.of(calm, faulty)))
        .extracting(SweepRow::topology)
        .containsExactly("ring, " + calm, "ring, " + faulty);
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aDamagedSweepIsReadOrRefusedWithASentence() throws IOException {
    Path file = sweep("a,ring,8,8,5,20,24.5,30,44,N(N+3)/2", "b,\"grid:4xN\",16,24,5,9,9,9,,");
    String clean = Files.readString(file);
    int refused = 0;
    for (int seed = 0; seed < 500; seed++) {
      Files.writeString(file, Mutations.mutate(clean, new Random(seed)), ISO_8859_1);
      try {
        assertThat(SweepFile.read(file)).allMatch(row -> row.best() <= row.worst());
      } catch (InputException e) {
        assertThat(e)
            .as("seed %d", seed)
            .hasMessageContaining("sweep.csv")
            .hasMessageEndingWith(".");
        refused++;
      }
    }
    assertThat(refused).isBetween(50, 475);
  }

  @Test
  void refusesNamesThatWouldHideWhatAFileHolds() throws IOException {
    Caucus caucus = new Caucus(folder);
    String trace = write(folder, HEADER, END).toString();
    caucus.run("view", trace, "--output", folder + "/run.png").failed(2, "end its name with .html");
    caucus
        .run("simulate", "franklin", "--topology=ring:3", "--trace=" + folder + "/run.html")
        .failed(2, "A trace is JSON Lines");
  }

  private Path sweep(String... rows) throws IOException {
    return Files.writeString(folder.resolve("sweep.csv"), COLUMNS + "\n" + String.join("\n", rows));
  }
}
