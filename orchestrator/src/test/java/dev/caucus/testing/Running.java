package dev.caucus.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A command in a process of its own. Closing it kills it. */
public final class Running implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Process process;
  private final Path out;
  private final Path err;

  public Running(ProcessBuilder builder) {
    try {
      out = Files.createTempFile("caucus", ".out");
      err = Files.createTempFile("caucus", ".err");
      process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Process process() {
    return process;
  }

  /** Standard output so far. */
  public String out() {
    return read(out);
  }

  /** Standard error so far. */
  public String err() {
    return read(err);
  }

  /** Waits until either stream holds the text. */
  public Running awaitOutput(String text) {
    await("output with " + text)
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(20))
        .until(() -> !process.isAlive() || (out() + err()).contains(text));
    if (!(out() + err()).contains(text)) {
      throw new AssertionError("Ended without printing " + text + ": " + finish());
    }
    return this;
  }

  /** Waits for the command to end by itself. */
  public Result finish() {
    int status =
        process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join().exitValue();
    return new Result(status, out(), err());
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    out.toFile().delete();
    err.toFile().delete();
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
