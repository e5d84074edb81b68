package dev.caucus.check;

import dev.caucus.machine.Algorithm;
import java.util.Arrays;

/** A broken property, before the run that leads to it has been put together. */
record Finding(String property, String problem) {
  /** Names the algorithm's own line, since the JDK's or the host's would not help its author. */
  static Finding thrown(String who, Throwable error, Algorithm algorithm) {
    String ownPackage = algorithm.getClass().getPackageName();
    String where =
        Arrays.stream(error.getStackTrace())
            .filter(frame -> packageOf(frame).equals(ownPackage))
            .findFirst()
            .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
    return new Finding(Violation.EXCEPTION, who + " threw " + error + where + ".");
  }

  private static String packageOf(StackTraceElement frame) {
    String name = frame.getClassName();
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }
}
