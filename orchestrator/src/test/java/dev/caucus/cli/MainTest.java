package dev.caucus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Caucus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command line does before it needs any other process. */
class MainTest {
  @TempDir private Path home;
  private Caucus caucus;

  @BeforeEach
  void useTheHome() {
    caucus = new Caucus(home);
  }

  @Test
  void everyCommandHasHelpAndIsInTheOverview() {
    String overview = caucus.run().succeeded().out();

    for (Commands.Entry entry : Commands.all()) {
      assertThat(overview).contains(entry.summary());
      assertThat(caucus.run(entry.name(), "--help").succeeded().out())
          .contains("Usage: caucus " + entry.name(), "--json")
          .isEqualTo(caucus.run("help", entry.name()).out());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          stats                            | no command 'stats'
          status --verbose                 | caucus status --help
          status                           | caucus up
          up --node 3                      | '--node', perhaps for --nodes
          up ring:3                        | follows no option
          crash                            | TARGET
          up --nodes five                  | 'five'
          up --nodes 0                     | 1 to 100
          up --nodes 2000000000            | 1 to 100
          up --topology ring:101           | 1 to 100
          up --topology ring:1,2,1         | duplicate
          up --nodes 3 --topology ring:3   | not both
          up --lease 5                     | a number and a unit
          up --lease 1ms                   | from 50ms
          up --term-above -1               | out of range
          status --endpoints nowhere       | HOST:PORT
          init 127.0.0.1:1 --server a:1    | --oracle
          node --data data                 | CAUCUS_CREDENTIALS
          """)
  void badInputGetsOneSentenceAndChangesNothing(String command, String words) {
    String error = caucus.run(command.split(" ")).failed(2, words).err();

    assertThat(error).hasLineCount(1).startsWith("caucus: ").endsWith(".\n");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void credentialsArePrivateAndNeverOverwrittenByAccident() throws IOException {
    Path key = home.resolve("key.pem");
    caucus.run("credentials", home.toString()).succeeded();
    String first = Files.readString(key);

    caucus.run("credentials", home.toString()).failed(2, "--renew");
    caucus.run("credentials", home.toString(), "--if-missing").succeeded();
    assertThat(key).hasContent(first);
    caucus.run("credentials", home.toString(), "--renew").succeeded();

    assertThat(Files.readString(key)).isNotEqualTo(first);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
        .isEqualTo("rw-------");
  }
}
