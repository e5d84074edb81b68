package dev.caucus.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Caucus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** With -Drewrite, this stores the transcripts in place of comparing them. */
class LessonsTest {
  static List<Path> lessons() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("../examples/scenarios"))) {
      return files.filter(file -> file.toString().endsWith(".scenario")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("lessons")
  void aLessonPassesAndGivesItsStoredTranscript(Path lesson, @TempDir Path home)
      throws IOException {
    String transcript = new Caucus(home).run("play", lesson.toString()).succeeded().out();
    Path stored = Path.of(lesson.toString().replaceAll("\\.scenario$", ".transcript"));
    if (System.getProperty("rewrite") != null) {
      Files.writeString(stored, transcript);
    }
    assertThat(transcript)
        .as("%s, which -Drewrite regenerates", stored)
        .isEqualToNormalizingNewlines(Files.readString(stored));
  }
}
