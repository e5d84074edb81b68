package dev.caucus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Caucus;
import dev.caucus.testing.Page;
import dev.caucus.testing.Result;
import dev.caucus.testing.Running;
import dev.caucus.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Types each page's commands into a shell, in order. An {@code sh} block must succeed. A {@code
 * console} block must print what it shows. A {@code shell} block needs more than this machine, or
 * minutes.
 */
class ManualIT {
  private static final Pattern DIALOGUE = Pattern.compile("(?m)^\\$ (.*)\\n((?:[^$].*\\n|\\n)*)");

  @TempDir private Path folder;

  static List<Page> pages() throws IOException {
    // The tutorial has its reader edit a file between commands, and so has a test of its own.
    return Page.all().stream()
        .filter(page -> !page.blocks("sh|console").isEmpty())
        .filter(page -> !page.toString().equals("your-own-algorithm.md"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theCommandsWorkAsWritten(Page page) throws IOException {
    Files.createSymbolicLink(folder.resolve("caucus"), Caucus.LAUNCHER);
    for (String part : List.of("examples", "orchestrator")) {
      Files.createSymbolicLink(folder.resolve(part), Page.ROOT.resolve(part));
    }
    try (TestCluster caucus = new TestCluster()) {
      for (String block : page.blocks("sh|console")) {
        if (block.startsWith("$ ")) {
          DIALOGUE.matcher(block).results().forEach(turn -> expectOutput(caucus, turn));
        } else {
          block.lines().forEach(line -> expectStatus(caucus, line));
        }
      }
    }
  }

  private void expectStatus(Caucus caucus, String command) {
    // Maven is what runs this test.
    if (!command.startsWith("mvn ")) {
      Result result = type(caucus, command);
      assertThat(result.status())
          .as("%s gave %s", command, result)
          .isEqualTo(command.endsWith("exits with 1") ? 1 : 0);
    }
  }

  private void expectOutput(Caucus caucus, MatchResult turn) {
    Result result = type(caucus, turn.group(1));
    assertThat(result.status()).as("%s gave %s", turn.group(1), result).isIn(0, 1);
    Page.assertShows(result, turn.group(2));
  }

  private Result type(Caucus caucus, String command) {
    ProcessBuilder shell =
        caucus
            .builder()
            .command("bash", "-e", "-o", "pipefail", "-c", command)
            .directory(folder.toFile());
    shell.environment().merge("PATH", folder.toString(), (path, first) -> first + ":" + path);
    try (Running running = new Running(shell)) {
      return running.finish();
    }
  }
}
