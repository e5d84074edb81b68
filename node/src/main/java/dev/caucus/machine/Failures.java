package dev.caucus.machine;

import java.util.Arrays;

/** Puts an exception from an algorithm's code into a sentence that points at the line. */
public final class Failures {
  private Failures() {}

  public static String inHandler(NodeId process, Throwable thrown) {
    return in("Process " + process, thrown);
  }

  /** The culprit is the sentence's subject, such as "The invariant one-leader". */
  public static String in(String culprit, Throwable thrown) {
    String place =
        Arrays.stream(thrown.getStackTrace())
            .filter(Failures::isAlgorithmCode)
            .findFirst()
            .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
    String detail = thrown.getMessage() == null ? "." : ": " + thrown.getMessage();
    return culprit + " threw " + thrown.getClass().getSimpleName() + place + detail;
  }

  private static boolean isAlgorithmCode(StackTraceElement frame) {
    return frame.getModuleName() == null
        && !frame.getClassName().matches("dev\\.caucus\\.(machine|sim|check|trace)\\..*");
  }
}
