package dev.caucus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Caucus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlayLiveIT {
  @Test
  void aTriggeredCrashAndARestartPlayOnRealProcesses(@TempDir Path folder) throws IOException {
    // T1 is long enough that a busy machine cannot make it expire early and change the counts.
    Path scenario =
        Files.writeString(
            folder.resolve("live.scenario"),
            """
            run k-trees --topology line:3 --roots 1 --entries 0
            settle
            tell 3 to ask
            expect father of 1,2 is 3
            expect result entries is 1

            run bully --topology complete:3 --initiators 1 --suspect-after 2s
            hold 1
            expect leader none
            crash 3
            release 1
            crash 2 once it has sent one OK
            expect leader 1
            expect 5 ELECTION, 1 OK, no COORD
            restart 3
            expect leader 3

            say A restarted process waits a while for its link to a paused one before it acts.
            run bully --topology complete:3 --suspect-after 2s
            expect leader 3
            pause 1
            crash 3
            expect leader 2
            restart 3
            expect leader 3
            resume 1
            """);
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    String transcript =
        new Caucus(folder.resolve("home"))
            .with("CAUCUS_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + temporary)
            .launch("play", "--live", scenario.toString())
            .succeeded()
            .out();

    assertThat(transcript).contains("= leader 3 after ");
    assertThat(temporary).isEmptyDirectory();
    assertThat(ProcessHandle.allProcesses())
        .noneMatch(
            process -> process.info().commandLine().orElse("").contains(temporary.toString()));
  }
}
