package dev.caucus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Caucus;
import dev.caucus.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlayCommandTest {
  private static final String LESSONS = "../examples/scenarios/";

  @TempDir Path folder;

  @Test
  void aFalseExpectationGivesStatusOneAndOneJsonObject() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.scenario"), "run franklin --topology ring:3\nexpect leader 1\n");
    Result result =
        run("play", file.toString(), "--json").failed(1, "line 2", "but node 1 names 3");
    assertThat(result.json().get("ok").asBoolean()).isFalse();
    assertThat(result.json().at("/runs/0/leader").asText()).isEqualTo("3");
    assertThat(result.json().get("transcript").toString()).contains("FAILED: node 1 names 3");
  }

  @Test
  void aTraceTakesOneRun() {
    Path trace = folder.resolve("trace.jsonl");
    String lesson = LESSONS + "some-awake.scenario";
    run("play", lesson, "--trace", trace.toString()).failed(2, "--only 1");
    run("play", lesson, "--only", "5").failed(2, "from 1 to 4");
    run("play", lesson, "--trace", trace.toString(), "--only", "2", "--seed", "9").succeeded();
    assertThat(trace).content().contains("krakowiak").doesNotContain("chang-roberts");
  }

  @Test
  void whatOnlyTheSimulatorCanDoIsRefusedBeforeAnyProcessStarts() {
    Result result = run("play", "--live", LESSONS + "bully-restart-anomaly.scenario");
    result.failed(2, "line 8: only the simulator can play `delay COORD from 2 to 1`");
    assertThat(result.err()).doesNotContain("Starting");
  }

  private Result run(String... arguments) {
    return new Caucus(folder).run(arguments);
  }
}
