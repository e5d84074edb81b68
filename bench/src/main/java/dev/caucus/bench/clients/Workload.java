package dev.caucus.bench.clients;

/** Each thread of each process acquires one of the names at random, holds it and releases it. */
public record Workload(int processes, int threads, int permits, int names, int holdMicros) {
  /** In place of a number of permits: the system's plain lock, which may be its fastest. */
  public static final int MUTEX = 0;

  public int mostHolders() {
    return Math.max(1, permits);
  }

  @Override
  public String toString() {
    return "clients %d, %s, names %d, hold %d us"
        .formatted(
            processes * threads, permits == MUTEX ? "mutex" : "K=" + permits, names, holdMicros);
  }
}
