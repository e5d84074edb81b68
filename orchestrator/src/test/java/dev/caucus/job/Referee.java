package dev.caucus.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.client.Permit;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Judges overlap from outside. A job and all its children share a kernel lock on their slot's file,
 * which the kernel frees only when the last of them is dead.
 */
public record Referee(Path folder) {
  /** Ignores SIGTERM, as do its child, its grandchild, and a child in a session of its own. */
  private static final String STUBBORN_JOB =
      """
      exec 9>"$1/$CAUCUS_SLOT"
      flock -n 9 || exit 99
      trap '' TERM
      sh -c 'sleep 100 & wait' &
      setsid sh -c 'echo "holding $CAUCUS_FENCE"; exec sleep 100' &
      wait
      """;

  /** Starts {@code caucus lock}, and does not wait for the job. */
  Running startStubbornJob(Caucus caucus, String lock, String... options) {
    List<String> words = new ArrayList<>(List.of("lock", lock));
    words.addAll(List.of(options));
    words.addAll(List.of("--", "sh", "-c", STUBBORN_JOB, "job", folder.toString()));
    return caucus.start(words.toArray(String[]::new));
  }

  /** Waits until the whole job runs. */
  static long awaitFence(Running wrapper) {
    return Long.parseLong(wrapper.awaitOutput("holding ").out().strip().split(" ", -1)[1]);
  }

  boolean isOccupied(int slot) throws IOException, InterruptedException {
    String file = folder.resolve(Integer.toString(slot)).toString();
    return new ProcessBuilder("flock", "-n", file, "true").start().waitFor() != 0;
  }

  void assertNothingIsLeftIn(Permit successor) throws IOException, InterruptedException {
    assertThat(isOccupied(successor.slot())).as("a former job lives on in %s", successor).isFalse();
  }

  public static void signal(String name, long pid) throws IOException, InterruptedException {
    assertThat(new ProcessBuilder("sh", "-c", "kill -s " + name + " " + pid).start().waitFor())
        .isZero();
  }
}
