package dev.caucus.usercode;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Consumer;

/** Says where a user's code is, if it does not return. Nothing can interrupt an endless loop. */
public final class LoopWatch implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final int SAMPLES = 50;

  private final Timer timer = new Timer("loop-watch", true);
  private final Map<Thread, Integer> samplesInUsersCode = new HashMap<>();
  private final Set<String> classes;
  private final Consumer<String> warnings;

  /** With no classes, as for a built-in algorithm, it watches nothing. */
  public LoopWatch(Set<String> classes, Consumer<String> warnings) {
    this(classes, warnings, PATIENCE);
  }

  LoopWatch(Set<String> classes, Consumer<String> warnings, Duration patience) {
    this.classes = classes;
    this.warnings = warnings;
    if (!classes.isEmpty()) {
      TimerTask task =
          new TimerTask() {
            @Override
            public void run() {
              sample();
            }
          };
      timer.schedule(task, 0, patience.toMillis() / SAMPLES);
    }
  }

  @Override
  public void close() {
    timer.cancel();
  }

  private void sample() {
    for (var stack : Thread.getAllStackTraces().entrySet()) {
      Optional<StackTraceElement> frame =
          Arrays.stream(stack.getValue())
              .filter(each -> classes.contains(each.getClassName()))
              .findFirst();
      if (frame.isEmpty()) {
        samplesInUsersCode.remove(stack.getKey());
      } else if (samplesInUsersCode.merge(stack.getKey(), 1, Integer::sum) == SAMPLES) {
        warnings.accept(
            "The algorithm seems stuck at %s:%s; if a loop there never ends, press Ctrl-C."
                .formatted(frame.get().getFileName(), frame.get().getLineNumber()));
        close();
        return;
      }
    }
  }
}
