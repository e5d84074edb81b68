package dev.caucus.job;

import com.google.common.collect.Comparators;
import dev.caucus.client.ClusterLock;
import dev.caucus.client.LockClient;
import dev.caucus.client.LockException;
import dev.caucus.client.Permit;
import dev.caucus.console.Failure;
import dev.caucus.machine.Durations;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Waits for a permit, runs a job under it, and releases it when nothing of the job is left. */
public final class Wrapper {
  public static final int LOST = 123;
  public static final int NOT_GRANTED = 124;
  public static final int COULD_NOT_ASK = 125;

  private static final int KILLED_BY_SIGNAL = 128;
  private static final int MOST_STARTS = 5;
  private static final Duration ONE_ROUND = Duration.ofMinutes(1);
  private static final Duration TO_CONNECT = Duration.ofSeconds(5);
  private static final Duration TO_BE_GRANTED = Duration.ofSeconds(1);

  // The JVM keeps QUIT and USR2 for itself.
  private static final List<String> SIGNALS =
      List.of("HUP", "INT", "TERM", "USR1", "ALRM", "WINCH", "TSTP");

  private final Job job;
  private final Consumer<String> progress;
  private final Thread waiter = Thread.currentThread();
  private final long beganNanos = System.nanoTime();
  private final CountDownLatch holdEnded = new CountDownLatch(1);

  // Where a signal goes. Both are guarded by this.
  private @Nullable GuardedJob running;
  private int signalWhileWaiting;

  /** A command that ran to its own end. */
  public record Ending(int status, Permit permit) {}

  /** Only the thread that makes it may run it. */
  public Wrapper(Job job, Consumer<String> progress) {
    this.job = job;
    this.progress = progress;
  }

  /**
   * Returns when the command has ended and its permit has been released.
   *
   * @param connect is called while the watchdog starts
   * @throws Failure with the status to exit with, unless the command ran to its own end
   */
  public Ending run(Supplier<LockClient> connect) throws IOException {
    Bash.requireSupport();
    FutureTask<GuardedJob> standby = prepare();
    try (LockClient client = connect.get();
        Signals ignored = new Signals(SIGNALS, this::onSignal)) {
      contact(client);
      for (int start = 0; start < MOST_STARTS; start++) {
        GuardedJob guarded = prepared(standby);
        Optional<Ending> ending = runOnce(guarded, client.lock(job.lock(), job.permits()));
        if (ending.isPresent()) {
          return ending.get();
        }
        standby = prepare();
      }
      throw new Failure(
          "Each of %d grants was too near its end to start the command; give the cluster a longer lease."
              .formatted(MOST_STARTS));
    } catch (InterruptedException e) {
      throw stoppedWaiting(e);
    } finally {
      dismiss(standby);
    }
  }

  private Optional<Ending> runOnce(GuardedJob guarded, ClusterLock lock)
      throws IOException, InterruptedException {
    // Not closed if anything is thrown: the job may still be there, so the node must wait it out.
    Permit permit;
    try (WaitNotice ignored = new WaitNotice(job.lock(), progress)) {
      permit = acquire(lock);
    }
    long grantedNanos = System.nanoTime();
    passSignalsTo(guarded, permit);
    if (!guarded.run(permit)) {
      passSignalsTo(null, permit);
      permit.close();
      return Optional.empty();
    }
    Optional<String> loss = guarded.cutShortBecause();
    if (loss.isPresent()) {
      permit.abandon(loss.get());
      guarded.exitStatus();
      throw new Failure(
          LOST,
          "The command was ended, because the lock '%s' was lost: %s. See `caucus events`."
              .formatted(job.lock(), loss.get()),
          null);
    }
    holdOn(permit, job.holdAtLeast().toNanos() - (System.nanoTime() - grantedNanos));
    permit.close();
    return Optional.of(new Ending(guarded.exitStatus(), permit));
  }

  private void holdOn(Permit permit, long nanos) throws InterruptedException {
    if (nanos > 0) {
      permit.onLoss(reason -> holdEnded.countDown());
      boolean unused = holdEnded.await(nanos, TimeUnit.NANOSECONDS);
    }
  }

  /** Wrong endpoints should not look like a long wait, so only a timeout buys another round. */
  private void contact(LockClient client) throws InterruptedException {
    Duration timeout = Objects.requireNonNullElse(job.timeout(), Duration.ZERO);
    while (true) {
      try {
        client.awaitContact(
            timeout.isZero() ? ONE_ROUND : Comparators.max(timeLeft(timeout), TO_CONNECT));
        return;
      } catch (LockException e) {
        if (!timeLeft(timeout).isPositive()) {
          throw e;
        }
      }
    }
  }

  private Permit acquire(ClusterLock lock) throws InterruptedException {
    Duration timeout = job.timeout();
    if (timeout == null) {
      return lock.acquire();
    }
    // A slow start must not use up the time in which a free lock would have been granted.
    Duration wait = Comparators.max(timeLeft(timeout), Comparators.min(timeout, TO_BE_GRANTED));
    return lock.tryAcquire(wait).orElseThrow(() -> notGranted(timeout));
  }

  private Duration timeLeft(Duration timeout) {
    return timeout.minusNanos(System.nanoTime() - beganNanos);
  }

  private Failure notGranted(Duration timeout) {
    String sentence =
        timeout.isZero()
            ? "The lock '%s' has no free permit; `caucus locks` shows who holds it."
                .formatted(job.lock())
            : "The lock '%s' was not granted within %s; see `caucus locks` and `caucus status`."
                .formatted(job.lock(), Durations.format(timeout));
    return new Failure(NOT_GRANTED, sentence, null);
  }

  private synchronized void onSignal(String name, int number) {
    // To be suspended would be to lose the lock, or the place in its queue.
    if (name.equals("TSTP")) {
      return;
    }
    if (running != null) {
      running.signal(name);
      if (List.of("HUP", "INT", "TERM").contains(name)) {
        holdEnded.countDown();
      }
    } else if (!name.equals("WINCH")) {
      signalWhileWaiting = number;
      waiter.interrupt();
    }
  }

  private synchronized void passSignalsTo(@Nullable GuardedJob guarded, Permit permit)
      throws InterruptedException {
    running = guarded;
    if (Thread.interrupted() || holdEnded.getCount() == 0) {
      permit.close();
      throw new InterruptedException();
    }
  }

  private synchronized Failure stoppedWaiting(InterruptedException cause) {
    return new Failure(
        signalWhileWaiting == 0 ? COULD_NOT_ASK : KILLED_BY_SIGNAL + signalWhileWaiting,
        "Interrupted while waiting for the lock '" + job.lock() + "'; the command did not run.",
        cause);
  }

  private FutureTask<GuardedJob> prepare() {
    FutureTask<GuardedJob> standby = new FutureTask<>(() -> new GuardedJob(job, progress));
    Thread.ofPlatform().name("caucus-prepare").daemon().start(standby);
    return standby;
  }

  private static GuardedJob prepared(FutureTask<GuardedJob> standby) throws InterruptedException {
    try {
      return standby.get();
    } catch (ExecutionException e) {
      throw new Failure("The command's watchdog could not be started: " + e.getMessage() + ".", e);
    }
  }

  /** One that is still being prepared ends with this process. */
  private static void dismiss(FutureTask<GuardedJob> standby) {
    if (standby.state() == FutureTask.State.SUCCESS) {
      standby.resultNow().close();
    }
  }
}
