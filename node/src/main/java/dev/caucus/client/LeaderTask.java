package dev.caucus.client;

/** Work that may run only while its permit is held. */
@FunctionalInterface
public interface LeaderTask {
  /** Must end promptly when its thread is interrupted, and must not close the permit. */
  void run(Permit permit) throws Exception;
}
