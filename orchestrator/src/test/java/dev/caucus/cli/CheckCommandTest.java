package dev.caucus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.catalog.Catalog;
import dev.caucus.machine.Algorithm;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.Result;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CheckCommandTest {
  private static final String TWO_LEADERS =
      "bully --topology complete:2 --restarts 1 --property one-leader";

  @TempDir Path folder;

  private Result check(String line, String... more) {
    return new Caucus(folder)
        .run(
            Stream.concat(Stream.of(("check " + line).split(" ")), Stream.of(more))
                .toArray(String[]::new));
  }

  @Test
  void aCompleteSearchGivesItsStatesAndNoViolation() {
    JsonNode json = check("franklin --topology ring:4 --json").succeeded().json();

    assertThat(json.get("ok").asBoolean()).isTrue();
    assertThat(json.get("complete").asBoolean()).isTrue();
    assertThat(json.get("states").asInt()).isEqualTo(475);
    assertThat(json.get("violation").isNull()).isTrue();
  }

  @Test
  void bullyHasTwoLeadersForAMomentAfterARestart() {
    Result result = check(TWO_LEADERS + " --json");

    assertThat(result.status()).isEqualTo(1);
    JsonNode violation = result.json().get("violation");
    assertThat(violation.get("problem").asText()).isEqualTo("Two leaders: 1 and 2.");
    assertThat(violation.get("steps"))
        .extracting(JsonNode::asText)
        .containsSubsequence("2 crashes", "1 times out on T1")
        .endsWith("2 restarts");
  }

  @Test
  void bullyKeepsWhatItDoesPromise() {
    assertThat(check("bully --topology complete:2 --restarts 1").succeeded().out())
        .contains("The search is complete")
        .containsPattern("Not checked +one-leader");
    check("bully --topology complete:3 --property one-leader").succeeded();
  }

  @Test
  void theCounterExampleIsPrintedAndWrittenAsATraceWithItsViolation() {
    Path trace = folder.resolve("found.jsonl");

    Result result = check(TWO_LEADERS, "--trace", trace.toString());

    assertThat(result.out()).contains("leader: none -> 2", "Violation of one-leader.");
    assertThat(trace).content().contains("\"one-leader\"");
    assertThat(new Caucus(folder).run("export", trace.toString(), "--format", "text").out())
        .contains("2 restarts", "Two leaders: 1 and 2.");
  }

  @Test
  void withoutACounterExampleNoTraceIsWritten() {
    Path trace = folder.resolve("none.jsonl");

    Result result = check("franklin --topology ring:2 --trace", trace.toString()).succeeded();

    assertThat(result.err()).contains("was not written");
    assertThat(trace).doesNotExist();
  }

  @Test
  void aLimitMakesTheSearchIncompleteAndSaysSo() {
    assertThat(check("franklin --topology ring:4 --max-states 50").succeeded().out())
        .contains("incomplete", "--max-states", "50 states");
  }

  @Test
  void propertiesAreListedWithoutATopology() {
    assertThat(check("bully --list-properties").succeeded().out())
        .containsPattern("one-leader +on request")
        .containsPattern("termination +by default");
  }

  static Stream<String> algorithms() {
    return Catalog.all().stream().map(Algorithm::name);
  }

  @ParameterizedTest
  @MethodSource("algorithms")
  void everyAlgorithmIsCheckedAsFarAsItsGoal(String name) {
    String settings = name.equals("puzzle") ? " --equation A+A=B" : "";

    JsonNode json =
        check(name + " --max-states 3000 --json --topology ring:3" + settings).succeeded().json();

    if (Catalog.named(name).timing() == Algorithm.Timing.CLOCKS) {
      assertThat(json.get("complete").asBoolean()).isFalse();
      assertThat(json.get("announcements"))
          .extracting(JsonNode::asText)
          .contains(name.equals("permits") ? "HOLDS" : "ELECTED");
    } else {
      assertThat(json.get("endings").asInt()).isPositive();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--crashes -1, give at least 0",
    "--max-states 0, give at least 1",
    "--max-memory 0, give at least 1",
    "--crashes 0 --restarts 1, allow a crash too",
    "--down 9, There is no node '9'",
    "--property fair, choose from one-leader",
    "--horizon 1s, reads no clocks",
    "--trace /nowhere/at/all.jsonl, all.jsonl"
  })
  void badOptionsAreRefused(String options, String words) {
    check("bully --topology complete:2 " + options).failed(2, words);
  }
}
