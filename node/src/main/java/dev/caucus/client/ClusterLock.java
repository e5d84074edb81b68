package dev.caucus.client;

import dev.caucus.client.LockException.Reason;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A name and its K permits. Any thread may use it. It is not reentrant: each acquisition takes a
 * permit of its own. An acquisition that is interrupted or times out leaves nothing behind.
 *
 * <p>Every way to acquire throws {@link LockException} if the lock is in use with another K, the
 * node is at a limit, or the client is closed.
 */
public final class ClusterLock {
  private static final long SEARCH_NANOS = 3_000_000_000L;

  private final LockClient client;
  private final String name;
  private final int permits;

  ClusterLock(LockClient client, String name, int permits) {
    this.client = client;
    this.name = name;
    this.permits = permits;
  }

  /** Waits for a permit for as long as it takes, through any outage. */
  public Permit acquire() throws InterruptedException {
    return await(submit(false), Long.MAX_VALUE).orElseThrow();
  }

  /** Waits at most this long. A timeout of zero or less means {@link #tryAcquire()}. */
  public Optional<Permit> tryAcquire(Duration timeout) throws InterruptedException {
    if (!timeout.isPositive()) {
      return tryAcquire();
    }
    Ask ask = submit(false);
    Optional<Permit> permit = await(ask, TimeUnit.NANOSECONDS.convert(timeout));
    return permit.isPresent() || cancel(ask) ? permit : Optional.of(outcome(ask));
  }

  /**
   * Takes a permit if one is free, and returns nothing if all are held.
   *
   * @throws LockException if no node could say which, within two leases and three seconds
   */
  public Optional<Permit> tryAcquire() throws InterruptedException {
    Ask ask = submit(true);
    try {
      Optional<Permit> permit = await(ask, SEARCH_NANOS);
      if (permit.isEmpty()) {
        // Long enough for a failover. By now a node will have said how long a lease is.
        permit = await(ask, 2 * client.leaseNanos());
      }
      if (permit.isEmpty()) {
        client.giveUp(ask);
        permit = await(ask, Long.MAX_VALUE);
      }
      return permit;
    } catch (LockException e) {
      if (e.reason() == Reason.BUSY) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /**
   * Waits for a permit and runs the task with it, on a thread of its own. If the permit is lost,
   * the task is interrupted, and when it has ended this waits for a permit to run it again. Returns
   * when the task returns with its permit intact.
   *
   * @throws InterruptedException once the task has been interrupted too, and has ended
   * @throws ExecutionException if the task throws while its permit is intact
   */
  public void runWhileLeading(LeaderTask task) throws InterruptedException, ExecutionException {
    boolean finished;
    do {
      try (Permit permit = acquire()) {
        finished = new Reign(permit, task).run();
      }
    } while (!finished);
  }

  private Ask submit(boolean noWait) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Ask ask = new Ask(name, permits, noWait);
    client.submit(ask);
    return ask;
  }

  /** Returns nothing if the time passes first. The ask then still stands. */
  private Optional<Permit> await(Ask ask, long nanos) throws InterruptedException {
    try {
      return Optional.of(
          nanos == Long.MAX_VALUE ? ask.result.get() : ask.result.get(nanos, TimeUnit.NANOSECONDS));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (ExecutionException e) {
      throw LockException.rethrown(e);
    } catch (InterruptedException e) {
      if (!cancel(ask) && !ask.result.isCompletedExceptionally()) {
        outcome(ask).close();
      }
      throw e;
    }
  }

  /** Returns false if the answer came first. */
  private boolean cancel(Ask ask) {
    boolean cancelled = ask.result.cancel(false);
    if (cancelled) {
      client.withdraw(ask);
    }
    return cancelled;
  }

  private static Permit outcome(Ask ask) {
    try {
      return ask.result.join();
    } catch (CompletionException e) {
      throw LockException.rethrown(e);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
