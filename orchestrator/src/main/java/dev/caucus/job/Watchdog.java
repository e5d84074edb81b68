package dev.caucus.job;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A process that runs watchdog.sh, which describes the lines that pass each way. */
final class Watchdog implements AutoCloseable {
  /** The report that follows the watchdog's own last one, however it ended. */
  static final String ENDED = "ended";

  private final OutputStream orders;
  private final String pid;
  private final String gate;
  private final Optional<ProcessHandle> process;

  /** Returns once it is ready. The reports come on a thread of their own. */
  Watchdog(Consumer<String> reports) throws IOException {
    ProcessBuilder builder = Bash.script("watchdog", List.of());
    builder.environment().keySet().removeIf(name -> !name.equals(Bash.SCRIPT));
    Process parent = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    orders = parent.getOutputStream();
    BufferedReader lines = parent.inputReader(StandardCharsets.US_ASCII);
    String ready = lines.readLine();
    if (ready == null) {
      throw new IOException("the watchdog ended at once; it needs bash 4.4 or later");
    }
    String[] words = ready.split(" ", -1);
    pid = words[1];
    gate = words[2];
    process = ProcessHandle.of(Long.parseLong(pid));
    Thread.ofPlatform().name("caucus-watchdog").daemon().start(() -> relay(lines, reports));
  }

  private static void relay(BufferedReader lines, Consumer<String> reports) {
    try (lines) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        reports.accept(line);
      }
    } catch (IOException closedByItsExit) {
      // The same as the end of its output.
    }
    reports.accept(ENDED);
  }

  /** Where another process writes to it. */
  String inputPath() {
    return "/proc/" + pid + "/fd/0";
  }

  /** Where the runner reads its permission to start. */
  String gatePath() {
    return "/proc/" + pid + "/fd/" + gate;
  }

  void order(String line) {
    try {
      orders.write((line + "\n").getBytes(StandardCharsets.US_ASCII));
      orders.flush();
    } catch (IOException dead) {
      // Its reports end too, and that is acted on.
    }
  }

  void kill() {
    process.ifPresent(ProcessHandle::destroyForcibly);
  }

  /** It ends what it guards, and exits. */
  @Override
  public void close() {
    order("stop");
  }
}
