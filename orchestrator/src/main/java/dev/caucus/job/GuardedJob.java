package dev.caucus.job;

import dev.caucus.client.Permit;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a command under a watchdog. Both helpers start before the permit is there, so that a
 * grant costs only a fork.
 */
final class GuardedJob implements AutoCloseable {
  // The parts of a lease that are left when the job gets SIGTERM, and SIGKILL.
  private static final int TERM_PERCENT = 35;
  private static final int KILL_PERCENT = 10;

  // Events besides the watchdog's reports.
  private static final String RENEWED = "renewed";
  private static final String LOST = "lost";
  private static final String EXITED = "exited";
  private static final String SIGNAL = "signal";

  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
  private final Consumer<String> progress;
  private final Process runner;
  private final List<String> earlySignals = new ArrayList<>();
  private final Legacy legacy = new Legacy();
  private Watchdog watchdog;
  private String deadlines = "";
  private long overdueAtNanos;
  private int timesOverdue;
  private boolean running;
  private boolean stopping;
  private boolean gone;
  private @Nullable String stoppedBecause;
  private @Nullable String cutShortBecause;

  GuardedJob(Job job, Consumer<String> progress) throws IOException {
    this.progress = progress;
    watchdog = new Watchdog(events::add);
    List<String> arguments = new ArrayList<>();
    arguments.add(watchdog.inputPath());
    arguments.add(watchdog.gatePath());
    arguments.add(job.outputToStderr() ? "2" : "1");
    arguments.addAll(CommandWords.escaped(job.command()));
    ProcessBuilder builder = Bash.script("runner", arguments).inheritIO();
    CallerEnvironment.restore(builder.environment());
    runner = builder.start();
    Thread.ofPlatform().name("caucus-runner").daemon().start(this::reportExit);
  }

  private void reportExit() {
    try {
      runner.waitFor();
      events.add(EXITED);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Any thread may call this. */
  void signal(String name) {
    events.add(SIGNAL + " " + name);
  }

  /**
   * Returns only when nothing of the job is left.
   *
   * @return false if the command never started, because a helper had died or time was too short
   */
  boolean run(Permit permit) throws IOException, InterruptedException {
    extend(permit);
    watchdog.order("start " + permit.slot() + " " + permit.fence());
    permit.onRenewal(() -> events.add(RENEWED));
    permit.onLoss(reason -> events.add(LOST + " " + reason));
    while (!gone) {
      String event = events.poll(overdueAtNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (event == null) {
        onOverdue(permit);
      } else {
        handle(event, permit);
      }
    }
    return running;
  }

  /** Why the command was ended before its time, as a clause, if it was. */
  Optional<String> cutShortBecause() {
    return Optional.ofNullable(cutShortBecause);
  }

  int exitStatus() throws InterruptedException {
    return runner.waitFor();
  }

  private void handle(String event, Permit permit) throws IOException {
    int space = event.indexOf(' ');
    String detail = event.substring(space + 1);
    switch (space < 0 ? event : event.substring(0, space)) {
      case RENEWED -> extend(permit);
      case LOST -> stop(detail);
      case EXITED -> stop(null);
      case SIGNAL -> pass(event);
      case "job" -> legacy.noteJob(detail);
      case "saw" -> legacy.noteStray(detail);
      case "running" -> {
        running = true;
        earlySignals.forEach(this::pass);
      }
      case "expired" -> {
        stopping = true;
        cutShortBecause = permit.loss().orElse("it could not be renewed in time");
      }
      case "interrupted" ->
          cutShortBecause = cutShortBecause == null ? stoppedBecause : cutShortBecause;
      case "gone" -> gone = true;
      case Watchdog.ENDED -> replaceWatchdog();
      default -> throw new IllegalStateException("The watchdog reported " + event);
    }
  }

  private void extend(Permit permit) throws IOException {
    if (stopping) {
      return;
    }
    // Read first, so that a pause between the two readings can only shorten the job's time.
    long now = Uptime.now();
    Duration left = permit.remaining();
    long termAt = now + Uptime.ticks(left.minus(share(permit, TERM_PERCENT)));
    long killAt = now + Uptime.ticks(left.minus(share(permit, KILL_PERCENT)));
    overdueAtNanos = System.nanoTime() + left.minus(share(permit, KILL_PERCENT / 2)).toNanos();
    deadlines = "until " + termAt + " " + killAt;
    watchdog.order(deadlines);
  }

  private static Duration share(Permit permit, int percent) {
    return Duration.ofNanos(permit.lease().toNanos() / 100 * percent);
  }

  private void pass(String signalOrder) {
    if (!running) {
      earlySignals.add(signalOrder);
    } else if (!stopping) {
      watchdog.order(signalOrder);
    }
  }

  private void stop(@Nullable String reason) {
    if (!stopping) {
      stopping = true;
      stoppedBecause = reason;
      watchdog.order("stop");
    }
  }

  /** The job should be gone by now. In case the watchdog is what is stuck, another takes over. */
  private void onOverdue(Permit permit) {
    stop("it could not be renewed in time");
    watchdog.kill();
    if (++timesOverdue == 2) {
      progress.accept(
          "Some of the command's processes outlive SIGKILL, as another user's do; end them.");
    }
    overdueAtNanos = System.nanoTime() + permit.lease().toNanos();
  }

  private void replaceWatchdog() throws IOException {
    stop("its watchdog died");
    try {
      watchdog = new Watchdog(events::add);
    } catch (IOException cannotFork) {
      runner.descendants().forEach(ProcessHandle::destroyForcibly);
      throw cannotFork;
    }
    watchdog.order(deadlines);
    legacy.orders().forEach(watchdog::order);
    watchdog.order("stop");
  }

  @Override
  public void close() {
    watchdog.close();
  }
}
