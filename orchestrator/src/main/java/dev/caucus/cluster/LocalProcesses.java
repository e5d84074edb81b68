package dev.caucus.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What {@link ProcessHandle} lacks: other signals than KILL, and the states stopped and zombie. */
final class LocalProcesses {
  private LocalProcesses() {}

  static void signal(Collection<ProcessHandle> processes, Launcher.Signal signal) {
    if (signal == Launcher.Signal.KILL) {
      processes.forEach(ProcessHandle::destroyForcibly);
      for (ProcessHandle process : processes) {
        Waiting.uninterruptibly(
            () -> hasEnded(process), "Process " + process.pid() + " does not end");
      }
    } else if (!processes.isEmpty()) {
      List<String> command =
          new ArrayList<>(List.of("/bin/sh", "-c", "kill -s \"$@\"", "kill", signal.name()));
      processes.forEach(process -> command.add(Long.toString(process.pid())));
      try {
        new ProcessBuilder(command).start().onExit().join();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static boolean isStopped(ProcessHandle process) {
    return status(process).contains("State:\tT");
  }

  /** In a container with no init, nothing reaps an orphan, and the JDK counts it as alive. */
  private static boolean hasEnded(ProcessHandle process) {
    String status = status(process);
    return !process.isAlive() || (status.contains("State:\tZ") && status.contains("Threads:\t1\n"));
  }

  /** Empty if the process has gone, or the system has no /proc. */
  private static String status(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
    } catch (IOException e) {
      return "";
    }
  }
}
