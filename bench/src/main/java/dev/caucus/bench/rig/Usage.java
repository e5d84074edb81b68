package dev.caucus.bench.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/** What running processes have used. */
public final class Usage {
  private Usage() {}

  public static long cpuNanos(Collection<ProcessHandle> processes) {
    return processes.stream()
        .mapToLong(process -> process.info().totalCpuDuration().orElseThrow().toNanos())
        .sum();
  }

  /** Counts in full the pages that a process shares with others. */
  public static Samples resident(Collection<ProcessHandle> processes) throws IOException {
    Samples megabytes = new Samples("MB");
    for (ProcessHandle process : processes) {
      for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
        if (line.startsWith("VmRSS:")) {
          megabytes.add(Long.parseLong(line.replaceAll("\\D", "")) / 1024.0);
        }
      }
    }
    return megabytes;
  }

  /** What is left in each JVM's heap after a full collection. */
  public static Samples liveHeap(Rig rig, Collection<ProcessHandle> jvms) {
    Samples megabytes = new Samples("MB");
    for (ProcessHandle jvm : jvms) {
      Child census = rig.program(Rig.jdkTool("jcmd"), jvm.pid(), "GC.class_histogram").start();
      String total = census.await("^Total").text();
      megabytes.add(Long.parseLong(total.substring(total.lastIndexOf(' ') + 1)) / 1048576.0);
    }
    return megabytes;
  }
}
