package dev.caucus.tracefile;

import static dev.caucus.tracefile.SampleTraces.A_SENDS;
import static dev.caucus.tracefile.SampleTraces.B_RECEIVES;
import static dev.caucus.tracefile.SampleTraces.END;
import static dev.caucus.tracefile.SampleTraces.HEADER;
import static dev.caucus.tracefile.SampleTraces.read;
import static dev.caucus.tracefile.SampleTraces.simulate;
import static dev.caucus.tracefile.SampleTraces.write;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import dev.caucus.tracefile.SampleTraces.Contents;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "franklin,ring:5,false",
    "routes,grid:2x3,false",
    "star,star:4,true",
    "k-trees,line:4,false"
  })
  void readsBackWhatWasWritten(String algorithm, String topology, boolean faults) {
    Path file = folder.resolve("run.jsonl");
    Contents written = simulate(file, algorithm, topology, faults);
    Contents read = read(file);
    assertThat(read.header()).isEqualTo(written.header());
    assertThat(read.steps()).isNotEmpty().isEqualTo(written.steps());
    assertThat(read.ending().sentence()).isEqualTo(written.ending().sentence());
  }

  @Test
  void oneSeedGivesTheSameBytes() {
    simulate(folder.resolve("first"), "bully", "complete:4", true);
    simulate(folder.resolve("second"), "bully", "complete:4", true);
    assertThat(folder.resolve("first")).hasSameBinaryContentAs(folder.resolve("second"));
  }

  @Test
  void aFileCutAtAnyByteGivesItsWholeLines() throws IOException {
    String odd = "{'kind':'timer','node':'b','changes':{'é😀':[-1.5e3,true,null,'\\u0001']}}";
    Path file = write(folder, HEADER, A_SENDS, odd, B_RECEIVES, END);
    byte[] whole = Files.readAllBytes(file);
    Contents all = read(file);
    for (int length = HEADER.length(); length < whole.length - 1; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      long lines = IntStream.rangeClosed(0, length).filter(i -> whole[i] == '\n').count();
      assertThat(read(file))
          .isEqualTo(new Contents(all.header(), all.steps().subList(0, (int) lines - 1), null));
    }
  }

  @Test
  void readsAFileAsWindowsSavesIt() throws IOException {
    Path file = write(folder, HEADER, A_SENDS, "", B_RECEIVES, END);
    Contents clean = read(file);
    Files.writeString(file, Files.readString(file).replace("\n", "\r\n"), UTF_16);
    assertThat(read(file)).isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'kind':'start','node':'c'}                  | the header lists no process 'c'
          {'kind':'jump','node':'a'}                   | the kind 'jump' is not one of
          {'kind':'receive','node':'a','message':7}    | a receives message 7, which was sent to b
          {'kind':'receive','node':'a'}                | a receive needs the id
          {'kind':'start','node':'a','timeNanos':'x'}  | 'timeNanos' must be a whole number
          {'kind':'start','node':'a'                   | the JSON is broken
          warning: disk full                           | the JSON is broken
          {'kind':'end','ok':false}                    | an ending must have a 'problem'
          """)
  void namesTheLineThatIsWrong(String line, String cause) throws IOException {
    assertRefused(write(folder, HEADER, A_SENDS, line, B_RECEIVES, END), "line 3: " + cause);
  }

  @Test
  void refusesStepsOutOfCausalOrder() throws IOException {
    assertRefused(write(folder, HEADER, B_RECEIVES, A_SENDS), "line 3: message 7 is sent, but");
  }

  @Test
  void refusesWhatIsNotOneTraceOfThisVersion() throws IOException {
    assertRefused(folder.resolve("absent"), "There is no file");
    assertRefused(write(folder, "from,to", "1,2"), "does not begin with the header");
    assertRefused(write(folder, HEADER.replace(":1,", ":2,")), "a trace of version 2");
    assertRefused(write(folder, HEADER, END, HEADER), "line 3: more follows the ending");
  }

  @Test
  void refusesAFileOverTheLimit() throws IOException {
    Path file = write(folder, HEADER);
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(TraceReader.MAX_BYTES + 1);
    }
    assertRefused(file, "over the limit of 512 MiB");
  }

  @Test
  void refusesAPathThatCannotBeWritten() {
    assertThatThrownBy(() -> simulate(folder.resolve("no/run.jsonl"), "franklin", "ring:3", false))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("there is no folder");
  }

  private static void assertRefused(Path file, String words) {
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(words);
  }
}
