package dev.caucus.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Caucus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TutorialTest {
  @TempDir Path folder;

  @Test
  void theCheckFindsTwoLeadersAndTheCorrectionHolds() throws IOException {
    Caucus caucus = new Caucus(folder);
    Tutorial tutorial = new Tutorial(folder);

    assertThat(tutorial.follow(1, caucus::run)).containsExactly(0);
    assertThat(tutorial.follow(2, caucus::run)).containsExactly(1);
    assertThat(folder.resolve("two-leaders.jsonl")).exists();
    tutorial.correct();
    assertThat(tutorial.follow(3, caucus::run)).containsExactly(0);
    assertThat(tutorial.follow(4, caucus::run)).containsExactly(0);
  }

  @Test
  void withdrawingWithoutPassingOnTheQueuesDeadlocks() throws IOException {
    Tutorial tutorial = new Tutorial(folder);
    tutorial.correct();
    Path file = tutorial.file();
    Files.writeString(file, Files.readString(file).replaceAll("passAll\\(from\\w+\\);", ""));

    assertThat(new Caucus(folder).run("check", file.toString(), "--topology", "ring:3,1,2").out())
        .contains("Violation of termination. Deadlock");
  }
}
