package dev.caucus.tracefile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.InputException;
import dev.caucus.view.Pages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class DamagedTraceTest {
  private static final int ROUNDS = 450;
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|\\d+|true|null|\\[]|\\{}");
  private static final List<String> ODD_VALUES =
      List.of("null", "-1", "1e999", "99999999999999999999", "\"\"", "[]", "{}", "[null]");

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void isReadOrRefusedWithASentence(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("run.jsonl");
    SampleTraces.simulate(file, "probe-echo", "line:3", false);
    String sound = Files.readString(file);
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      if (random.nextInt(3) == 0) {
        byte[] bytes = sound.getBytes(UTF_8);
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        Files.write(file, bytes);
      } else {
        Files.writeString(file, withOneTokenReplaced(sound, random));
      }
      try {
        assertThat(List.of(ExportFormat.values()).get(round % 3).export(file).text()).isNotEmpty();
        if (round % 4 == 0) {
          assertThat(Pages.of(List.of(file)).html()).isNotEmpty();
        }
      } catch (InputException e) {
        assertThat(e).hasMessageContaining("run.jsonl").hasMessageEndingWith(".");
        refused++;
      }
    }
    assertThat(refused).isBetween(ROUNDS / 10, ROUNDS * 9 / 10);
  }

  private static String withOneTokenReplaced(String text, Random random) {
    List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
    MatchResult victim = tokens.get(random.nextInt(tokens.size()));
    String replacement =
        random.nextBoolean()
            ? ODD_VALUES.get(random.nextInt(ODD_VALUES.size()))
            : tokens.get(random.nextInt(tokens.size())).group();
    return text.substring(0, victim.start()) + replacement + text.substring(victim.end());
  }
}
