package dev.caucus.chaos;

import dev.caucus.client.ClusterLock;
import dev.caucus.client.Permit;
import java.time.Duration;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * A client that takes one lock over and over, and stays until its last instant when it loses it.
 */
final class Contender implements Runnable {
  private static final long GLANCE_NANOS = Duration.ofMillis(10).toNanos();

  private final ClusterLock lock;
  private final int permits;
  private final Random random;
  private final LongSupplier clock;
  private final Consumer<History.Hold> holds;

  Contender(
      ClusterLock lock, int permits, long seed, LongSupplier clock, Consumer<History.Hold> holds) {
    this.lock = lock;
    this.permits = permits;
    this.random = new Random(seed);
    this.clock = clock;
    this.holds = holds;
  }

  @Override
  public void run() {
    try {
      while (!Thread.interrupted()) {
        try (Permit permit = lock.acquire()) {
          hold(permit);
        }
      }
    } catch (InterruptedException e) {
      // The run is over.
    }
  }

  private void hold(Permit permit) throws InterruptedException {
    long from = clock.getAsLong();
    long lease = permit.lease().toNanos();
    // Some outlast a lease, so that they live through renewals and failovers.
    long wish = from + random.nextLong(random.nextInt(40) == 0 ? 2 * lease : lease / 25);
    long until = from;
    while (true) {
      // The clock is read first, so that the hold is never claimed to be longer than it was.
      long now = clock.getAsLong();
      long left = permit.remaining().toNanos();
      boolean lost = !permit.isValid();
      if (left <= 0 || (now >= wish && !lost)) {
        record(permit, from, left <= 0 ? until : now, lost);
        return;
      }
      until = now + left;
      Thread.sleep(Duration.ofNanos(Math.min(GLANCE_NANOS, lost ? left : wish - now)));
    }
  }

  private void record(Permit permit, long from, long until, boolean lost) {
    if (until > from) {
      holds.accept(
          new History.Hold(
              permit.lock(),
              permits,
              permit.slot(),
              permit.fence(),
              permit.node(),
              from,
              until,
              lost));
    }
  }
}
