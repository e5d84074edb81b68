package dev.caucus.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README, or a page of the manual. */
public record Page(Path file) {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\\n(.*?)^ *```$");

  public static List<Page> all() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
          .filter(file -> file.toString().endsWith(".md"))
          .map(Page::new)
          .toList();
    }
  }

  /** Asserts that a command printed these lines in this order. Three dots stand for others. */
  public static void assertShows(Result result, String shown) {
    String[] lines =
        shown.lines().filter(line -> !line.strip().equals("...")).toArray(String[]::new);
    if (lines.length > 0) {
      assertThat(result.out().lines()).as("%s", result).containsSubsequence(lines);
    }
  }

  public String text() {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The code blocks whose language matches the pattern. */
  public List<String> blocks(String languages) {
    return BLOCK
        .matcher(text())
        .results()
        .filter(block -> block.group(1).matches(languages))
        .map(block -> block.group(2))
        .toList();
  }

  @Override
  public String toString() {
    return file.getFileName().toString();
  }
}
