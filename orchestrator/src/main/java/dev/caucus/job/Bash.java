package dev.caucus.job;

import dev.caucus.console.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Starts this package's scripts, with no file on disk. */
final class Bash {
  private static final String PROGRAM = "/bin/bash";

  // Through the environment, a script's text stays out of process listings.
  static final String SCRIPT = "CAUCUS_SCRIPT";
  private static final String RUN_SCRIPT = "export -n " + SCRIPT + "; eval \"$" + SCRIPT + "\"";

  private Bash() {}

  static void requireSupport() {
    if (!Files.isReadable(Uptime.FILE) || !Files.isExecutable(Path.of(PROGRAM))) {
      throw new Failure(
          "The watchdog that ends a job in time needs Linux, with /proc and /bin/bash; install bash,"
              + " run the job in a Linux container, or use the Java client.");
    }
  }

  /** The process shows as caucus-NAME. With -p, bash ignores BASH_ENV and inherited functions. */
  static ProcessBuilder script(String name, List<String> arguments) {
    List<String> words = new ArrayList<>(List.of(PROGRAM, "-pc", RUN_SCRIPT, "caucus-" + name));
    words.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().put(SCRIPT, text(name));
    return builder;
  }

  private static String text(String name) {
    try (InputStream in = Objects.requireNonNull(Bash.class.getResourceAsStream(name + ".sh"))) {
      return new String(in.readAllBytes(), StandardCharsets.US_ASCII);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
