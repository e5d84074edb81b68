package dev.caucus.scenario;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioTest {
  private static final Path FILE = Path.of("test.scenario");
  private static final String BULLY = "run bully --topology complete:3\n";
  private static final List<String> ODD_WORDS =
      List.of(
          "",
          ",",
          "\"",
          "\"\"",
          "#",
          "--",
          "-1",
          "0",
          "..",
          "3..1",
          "99999999999999999999",
          "\0",
          "\n",
          "é",
          "%s",
          ".",
          "it",
          "once",
          "leader",
          "none",
          "of",
          "is",
          "x.java",
          "--seed=");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          explode 3                            | There is no statement "explode"; begin with run,
          crash 9                              | There is no node '9' in this run; choose from 1, 2, 3
          crash                                | The line ends too early; add a node.
          crash 3 once it has sent two PING    | no message type "PING"; choose from ELECTION, OK, COORD
          crash 3 once it has eaten two OK     | give 'sent' or 'received'
          crash 3 once it has sent 0 OK        | give a count from 1 up
          heal now                             | The statement is complete before "now"
          tell 1 to dance                      | no action "dance"; choose from elect
          partition 1,2 2,3                    | A node is named twice
          partition 1, 2 3                     | A space ends a side
          partition 1,2,3                      | All the nodes are on one side
          wait soon                            | is not a duration
          wait 2h                              | A wait's limit is 10m
          expect victory                       | "victory" makes no sense here
          expect 5..2 OK                       | The range 5..2 is empty
          expect colour of 1 is red            | Process 1 has no "colour"; choose from leader, state
          expect result epoch is 1             | The result has no "epoch"
          show colour                          | Process 1 has no "colour"
          version 2                            | use a newer Caucus
          run bully                            | The run has no network
          run bully complete:3                 | give an option
          run bully --topology ring:1001       | its limit is 1000 nodes
          run bully --topology ring:3 --seed x | a whole number as the seed
          run bully --topology ring:3 --k 1    | bully takes no --k
          run nobody --topology ring:3         | There is no algorithm 'nobody'
          """)
  void aBadLineIsRefusedWithItsNumberAndTheRemedy(String line, String words) {
    assertThatThrownBy(() -> failures(BULLY + "\n" + line))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("test.scenario, line 3: ")
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          expect leader is 2                | node 1 names 3 as the leader
          expect leader none                | node 1 names 3 as the leader
          expect leaders 2,3                | the leaders are [3]
          expect 3 ELECTION, 9 OK           | the run has sent 10 messages (3 ELECTION, 3 OK, 4 COORD)
          expect 1..9 messages              | the run has sent 10 messages
          expect state of 1,2 is asking     | state of 1 is idle
          expect state of 1 went asking     | it went asking idle
          expect failure                    | the run succeeded
          crash 1 once it has sent five OK  | that moment never came
          wait until 3 has received 1 COORD | that moment never came
          crash leader                      | no node names a leader yet
          """)
  void aFalseClaimFailsWithWhatIsTrue(String line, String found) {
    assertThat(failures(BULLY + line))
        .singleElement()
        .asString()
        .startsWith("test.scenario, line 2: `" + line + "`, but " + found);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "settle; pause leader; expect leader 2; resume 3; expect leader 3",
        "settle; partition 3; expect leaders 2,3; heal; tell 2 to elect; settle; tell 1 to elect; expect leader 3",
        "settle; cut from 3 to 1; wait 600ms; expect leader of 1 is none; heal",
        "settle; mislead 1; expect leader of 1 went 3 none 3",
        "settle; wipe 1; expect leader of 1 went 3 none 3",
        "drop messages from 3; wait 600ms; expect leaders 2,3; expect failure",
        "wait until 1 has sent two ELECTION; expect state of 1 is asking; expect no OK",
        "crash 3 once it has received one ELECTION; expect leader 2; expect 9..20 messages"
      })
  void faultsHaveTheirEffect(String statements) {
    List<String> failures = failures(BULLY + statements.replace("; ", "\n"));
    assertThat(failures).isEmpty();
  }

  @Test
  void aRunThatFailsFailsTheScenarioUnlessThatWasExpected() {
    String broken = "run franklin --topology ring:3\ncrash 2\n";
    assertThat(failures(broken))
        .singleElement()
        .asString()
        .contains("the run failed. Deadlock", "Node 1 and 1 more name no leader");
    assertThat(failures(broken + "expect failure Deadlock")).isEmpty();
    assertThat(failures(broken + "expect failure Two leaders")).hasSize(1);
    assertThatThrownBy(() -> failures(broken + "expect failure\nheal"))
        .hasMessageContaining("line 4: The run has ended");
  }

  @Test
  void nearMissesAreToldTheRightWords() {
    assertThatThrownBy(() -> failures(BULLY + "crash 3 after it has sent one OK"))
        .hasMessageContaining("give 'once'");
    assertThatThrownBy(() -> failures("run bully --topology complete:3 --explain"))
        .hasMessageContaining("`explain` on the next line");
  }

  @Test
  void anAlgorithmThatNeverGoesQuietCanBePlayed() {
    assertThat(
            failures(
                """
                run quorum-bully --topology complete:3
                expect leader 3
                partition 3
                expect leaders 2
                heal
                expect leader 2
                """))
        .isEmpty();
  }

  @Test
  void aFileAsEditorsSaveItPlaysLikeTheCleanOne() {
    String text = "\uFEFF# note\r\n\tRUN bully\u00a0--topology=complete:3  \r\n\r\n";
    assertThat(failures(text + "Crash \"3\" # why\r\nExpect Leader 2\r\nexpect 1 coord")).isEmpty();
  }

  @Test
  void aFileThatIsNoScenarioIsRefused(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a.scenario");
    assertThatThrownBy(() -> Scenario.read(file)).hasMessageContaining("There is no file");
    Files.writeString(file, BULLY, UTF_16);
    assertThatThrownBy(() -> Scenario.read(file)).hasMessageContaining("save it as UTF-8");
    Files.writeString(file, "# nothing\n");
    assertThatThrownBy(() -> Scenario.read(file)).hasMessageContaining("has no run");
    Files.writeString(file, "crash 3\n");
    assertThatThrownBy(() -> Scenario.read(file)).hasMessageContaining("comes before any run");
    Files.writeString(file, "settle\n".repeat(200_000));
    assertThatThrownBy(() -> Scenario.read(file)).hasMessageContaining("limit of 1 MiB");
  }

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aDamagedLessonIsPlayedOrRefusedAndNeverThrowsAnythingElse() throws IOException {
    Random random = new Random(1);
    int played = 0;
    int refused = 0;
    for (Path lesson : LessonsTest.lessons()) {
      String text = Files.readString(lesson).replaceAll("(?m)^say.*\n", "");
      for (int i = 0; i < 50; i++) {
        String damaged = damage(text, random);
        try {
          failures(lesson, damaged);
          played++;
        } catch (InputException e) {
          assertThat(e).hasMessageStartingWith(lesson.toString());
          refused++;
        } catch (RuntimeException e) {
          throw new AssertionError(damaged, e);
        }
      }
    }
    assertThat(List.of(played, refused)).allMatch(count -> count > 50);
  }

  private static String damage(String text, Random random) {
    boolean byLine = random.nextInt(3) == 0;
    List<String> parts = new ArrayList<>(Arrays.asList(text.split(byLine ? "\n" : " ", -1)));
    int at = random.nextInt(parts.size());
    int other = random.nextInt(parts.size());
    switch (random.nextInt(5)) {
      case 0 -> parts.remove(at);
      case 1 -> parts.add(at, parts.get(other));
      case 2 -> Collections.swap(parts, at, other);
      case 3 -> parts.set(at, ODD_WORDS.get(random.nextInt(ODD_WORDS.size())));
      default -> parts.set(at, parts.get(at).substring(0, parts.get(at).length() / 2));
    }
    return String.join(byLine ? "\n" : " ", parts);
  }

  private static List<String> failures(String text) {
    return failures(FILE, text);
  }

  private static List<String> failures(Path file, String text) {
    Transcript unread = new Transcript(line -> {}, false);
    return Scenario.parse(file, text).runs().stream()
        .flatMap(
            run -> Player.play(run, SimulatedStage::new, unread, step -> {}).failures().stream())
        .toList();
  }
}
