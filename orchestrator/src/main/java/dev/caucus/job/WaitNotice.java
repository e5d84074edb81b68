package dev.caucus.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;

/** Tells a person at a terminal why nothing happens. Logs and cron's mail are spared. */
final class WaitNotice implements AutoCloseable {
  private static final Duration DELAY = Duration.ofSeconds(2);

  private final Thread timer;

  WaitNotice(String lock, Consumer<String> progress) {
    timer = Thread.ofPlatform().name("caucus-notice").daemon().start(() -> tell(lock, progress));
  }

  private static void tell(String lock, Consumer<String> progress) {
    try {
      Thread.sleep(DELAY);
      String errors = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      if (errors.startsWith("/dev/pts/") || errors.startsWith("/dev/tty")) {
        progress.accept("Waiting for the lock '" + lock + "'; `caucus locks` shows who has it.");
      }
    } catch (InterruptedException | IOException nothingToTell) {
      // The wait is over, or standard error is closed.
    }
  }

  @Override
  public void close() {
    timer.interrupt();
  }
}
