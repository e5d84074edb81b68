package dev.caucus.check;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a check may do to a run, what it looks for, and when it gives up. */
public final class CheckOptions {
  int crashes;
  int restarts;
  int falseSuspicions;
  List<String> down = List.of();
  List<String> properties = List.of();
  @Nullable Integer maxStates;
  long maxMemoryBytes = Long.MAX_VALUE;
  @Nullable Duration horizon;
  Consumer<Progress> listener = progress -> {};

  /** The most crashes in one run. An exhaustive search spares the last node that is up. */
  public CheckOptions crashes(int most) {
    crashes = most;
    return this;
  }

  /** The most times in one run that a node which is down comes back. */
  public CheckOptions restarts(int most) {
    restarts = most;
    return this;
  }

  /** The most times in one run that the failure detector gives up on a healthy peer. */
  public CheckOptions falseSuspicions(int most) {
    falseSuspicions = most;
    return this;
  }

  /** The names of the nodes that are down from the start. */
  public CheckOptions down(String... names) {
    down = List.of(names);
    return this;
  }

  /** Checks these of {@link Property#of}, in place of those that the algorithm promises. */
  public CheckOptions properties(String... names) {
    properties = List.of(names);
    return this;
  }

  public CheckOptions maxStates(int most) {
    maxStates = most;
    return this;
  }

  /** The most heap in use. Whatever this is, the search stops before the JVM runs out. */
  public CheckOptions maxMemoryBytes(long most) {
    maxMemoryBytes = most;
    return this;
  }

  /** How much virtual time each run lasts, for an algorithm that reads clocks. */
  public CheckOptions horizon(Duration length) {
    horizon = length;
    return this;
  }

  /** Called about once a second, on the searching thread. */
  public CheckOptions onProgress(Consumer<Progress> progressListener) {
    listener = progressListener;
    return this;
  }
}
