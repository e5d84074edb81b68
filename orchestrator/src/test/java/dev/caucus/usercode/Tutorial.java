package dev.caucus.usercode;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Page;
import dev.caucus.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Does what docs/your-own-algorithm.md tells its reader to, and expects the output shown there. */
final class Tutorial {
  static final Path EXAMPLE = Path.of("../examples/algorithms/MisprintedFranklin.java");
  private static final Path PAGE = Path.of("../docs/your-own-algorithm.md");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\$ caucus (.*)\\n((?:[^$`].*\\n|\\n)*)");
  private static final Pattern CORRECTION = Pattern.compile("(?s)```diff\\n(.*?)```");

  private final String page;
  private final Path folder;
  private final Path copy;

  Tutorial(Path folder) throws IOException {
    this.page = Files.readString(PAGE);
    this.folder = folder;
    this.copy = Files.copy(EXAMPLE, folder.resolve("MyFranklin.java"));
  }

  Path file() {
    return copy;
  }

  void correct() throws IOException {
    String diff = CORRECTION.matcher(page).results().findFirst().orElseThrow().group(1);
    String text = Files.readString(copy);
    assertThat(text).contains(without('+', diff));
    Files.writeString(copy, text.replace(without('+', diff), without('-', diff)));
  }

  private static String without(char mark, String diff) {
    return diff.lines()
        .filter(line -> line.charAt(0) != mark)
        .map(line -> line.substring(1))
        .collect(joining("\n"));
  }

  /** Runs the commands of the numbered section, and returns their exit statuses. */
  List<Integer> follow(int section, Function<String[], Result> caucus) {
    int start = page.indexOf("\n## " + section + ". ");
    return COMMAND
        .matcher(page.substring(start, page.indexOf("\n## ", start + 1)))
        .results()
        .map(command -> run(command, caucus))
        .toList();
  }

  private int run(MatchResult command, Function<String[], Result> caucus) {
    Result result =
        caucus.apply(
            Pattern.compile(" ")
                .splitAsStream(command.group(1))
                .map(word -> word.matches(".*\\.(java|jsonl)") ? folder + "/" + word : word)
                .toArray(String[]::new));
    Page.assertShows(result, command.group(2));
    return result.status();
  }
}
