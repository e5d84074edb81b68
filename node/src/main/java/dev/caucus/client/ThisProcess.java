package dev.caucus.client;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** How this process names itself to operators. */
final class ThisProcess {
  static final long PID = ProcessHandle.current().pid();
  static final String HOST = host();

  private ThisProcess() {}

  // Java's own way to the name asks DNS, which may take longer than a lease.
  private static String host() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException notLinux) {
      return Objects.requireNonNullElse(System.getenv("HOSTNAME"), "unknown");
    }
  }
}
