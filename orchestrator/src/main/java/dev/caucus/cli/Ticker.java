package dev.caucus.cli;

import dev.caucus.console.Output;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;

/** Prints a line of progress every few seconds until it is closed, and none for short work. */
final class Ticker implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(3);

  private final Timer timer = new Timer("progress", true);

  Ticker(Output out, Supplier<String> progress) {
    TimerTask print =
        new TimerTask() {
          @Override
          public void run() {
            out.progress(progress.get());
          }
        };
    timer.schedule(print, INTERVAL.toMillis(), INTERVAL.toMillis());
  }

  @Override
  public void close() {
    timer.cancel();
  }
}
