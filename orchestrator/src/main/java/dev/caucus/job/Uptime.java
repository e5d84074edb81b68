package dev.caucus.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The monotonic clock that a shell can read too. It counts hundredths of a second. */
final class Uptime {
  static final Path FILE = Path.of("/proc/uptime");
  private static final long NANOS_PER_TICK = 10_000_000;

  private Uptime() {}

  /** Never ahead of the truth. */
  static long now() throws IOException {
    String line = Files.readString(FILE);
    return Long.parseLong(line.substring(0, line.indexOf(' ')).replace(".", ""));
  }

  /** Rounded down. */
  static long ticks(Duration duration) {
    return Math.floorDiv(duration.toNanos(), NANOS_PER_TICK);
  }
}
