package dev.caucus.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Jobs that start very many processes outside their group. */
@Timeout(60)
class WatchdogTest {
  @Test
  void withoutRenewalsItReportsLessThanAPipeHoldsAndStillEndsEveryProcess() throws Exception {
    BlockingQueue<String> reports = new LinkedBlockingQueue<>();
    String script = "echo; read; set -m; for i in {1..200}; do sleep 100 & done; echo; wait";
    Process job = new ProcessBuilder("setsid", "bash", "-c", script).start();
    try (Watchdog watchdog = new Watchdog(reports::add)) {
      job.inputReader().readLine();
      long farOff = Uptime.now() + 6_000;
      watchdog.order("until " + farOff + " " + farOff);
      watchdog.order("job " + job.pid());
      takeUntil("running", reports);
      job.getOutputStream().close();
      job.inputReader().readLine();

      watchdog.order("stop");

      assertThat(takeUntil("gone", reports))
          .filteredOn(line -> line.startsWith("saw"))
          .hasSize(150);
      assertThat(job.inputReader().readLine()).as("output that all its processes share").isNull();
    }
  }

  @Test
  void onlyTheLivingAreKeptForItsSuccessor() {
    Legacy legacy = new Legacy();
    String living = ProcessHandle.current().pid() + " 1";
    legacy.noteJob("2 1");
    legacy.noteStray(living);

    // Linux gives out no pid above 2^22.
    for (int pid = 5_000_000; pid < 5_010_000; pid++) {
      legacy.noteStray(pid + " 1");
    }

    assertThat(legacy.orders())
        .startsWith("adopt 2 1")
        .contains("know " + living)
        .hasSizeLessThan(200);
  }

  private static List<String> takeUntil(String last, BlockingQueue<String> reports)
      throws InterruptedException {
    List<String> lines = new ArrayList<>();
    for (String line = reports.take(); !line.equals(last); line = reports.take()) {
      lines.add(line);
    }
    return lines;
  }
}
