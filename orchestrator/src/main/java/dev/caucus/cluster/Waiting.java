package dev.caucus.cluster;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.caucus.console.Failure;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Polling, for changes in other processes that send no notice. */
public final class Waiting {
  private static final Duration INTERVAL = Duration.ofMillis(20);
  private static final Duration FOR_THE_KERNEL = Duration.ofSeconds(30);

  private Waiting() {}

  /** Returns the first reading that is good, or the last one when the time is up. */
  static <T> T until(Duration limit, Supplier<T> reading, Predicate<T> good) {
    long begun = System.nanoTime();
    while (true) {
      long before = System.nanoTime();
      T value = reading.get();
      long after = System.nanoTime();
      if (good.test(value) || after - begun >= limit.toNanos()) {
        return value;
      }
      // Costly readings come less often, so that they leave the processors to the nodes.
      sleep(INTERVAL.plusNanos(Math.min(after - before, INTERVAL.toNanos() * 10)));
    }
  }

  /** For cleaning up, which Ctrl-C must not cut short. */
  static void uninterruptibly(BooleanSupplier condition, String otherwise) {
    long begun = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - begun > FOR_THE_KERNEL.toNanos()) {
        throw new Failure(otherwise + "; check that it is yours, and that its disk responds.");
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(2));
    }
  }

  public static void sleep(Duration duration) {
    try {
      Thread.sleep(duration);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  public static Failure interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new Failure("Interrupted.", cause);
  }
}
