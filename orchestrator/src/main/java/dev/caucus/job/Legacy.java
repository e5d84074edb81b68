package dev.caucus.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a watchdog has found of its job, kept for the one that may have to take over. */
final class Legacy {
  private static final int SLACK = 100;

  private final List<String> group = new ArrayList<>();
  private final Map<Long, String> strays = new HashMap<>();
  private int pruneAt = SLACK;

  /** A process is a pid and a start time, as the watchdog reports it. */
  void noteJob(String process) {
    group.add("adopt " + process);
  }

  /** A daemon may start a helper every second for years, so the dead are forgotten. */
  void noteStray(String process) {
    strays.put(Long.parseLong(process, 0, process.indexOf(' '), 10), "know " + process);
    if (strays.size() >= pruneAt) {
      strays.keySet().removeIf(pid -> ProcessHandle.of(pid).isEmpty());
      pruneAt = 2 * strays.size() + SLACK;
    }
  }

  List<String> orders() {
    List<String> orders = new ArrayList<>(group);
    orders.addAll(strays.values());
    return orders;
  }
}
