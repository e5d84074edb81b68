package dev.caucus.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caucus.console.Failure;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs Docker's own commands, which know the user's engine, context and logins. */
final class DockerCli {
  private static final int LINES_SHOWN = 3;

  record Outcome(boolean succeeded, String out, String err) {
    /** Docker gives its reason last. */
    String reason() {
      List<String> lines = (err.isBlank() ? out : err).strip().lines().map(String::strip).toList();
      return String.join(" ", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()));
    }

    /** Standard output, if the command did what is described. */
    String require(String task, String remedy) {
      if (!succeeded) {
        throw new Failure("Docker could not %s (%s); %s.".formatted(task, reason(), remedy));
      }
      return out;
    }
  }

  private DockerCli() {}

  static Outcome docker(String... words) {
    return docker(List.of(words), List.of());
  }

  static Outcome docker(List<String> words, List<String> operands) {
    return run(List.of("docker"), words, operands);
  }

  /** The words that start Compose here. */
  static List<String> findCompose() {
    for (List<String> program : List.of(List.of("docker", "compose"), List.of("docker-compose"))) {
      if (run(program, List.of("version"), List.of()).succeeded()) {
        return program;
      }
    }
    throw new Failure("Compose is missing; install the `docker compose` plugin or docker-compose.");
  }

  /** Ctrl-C does not cut the wait short, so that cleaning up sees all that the command made. */
  static Outcome run(List<String> program, List<String> words, List<String> operands) {
    List<String> command = new ArrayList<>(program);
    command.addAll(words);
    command.addAll(operands);
    try {
      Path err = Files.createTempFile("caucus-docker", ".err");
      try {
        return run(new ProcessBuilder(command).redirectInput(new File("/dev/null")), err);
      } finally {
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Outcome run(ProcessBuilder builder, Path err) throws IOException {
    Process process;
    try {
      process = builder.redirectError(err.toFile()).start();
    } catch (IOException e) {
      return new Outcome(false, "", builder.command().getFirst() + " is not on PATH");
    }
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    boolean succeeded = process.onExit().join().exitValue() == 0;
    return new Outcome(succeeded, out, new String(Files.readAllBytes(err), UTF_8));
  }
}
