package dev.caucus.client;

import dev.caucus.transport.Loop;
import io.grpc.netty.shaded.io.netty.util.internal.PlatformDependent;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Carries tasks to the client's loop in order, and runs them in turns so short that no flood of
 * them delays a lease.
 */
final class Mailbox {
  private static final long TURN_NANOS = 200_000;
  private static final long SPIN_NANOS = 15_000;

  private final Loop loop;
  private final long spinNanos;
  // An embedded lock's time goes on moving cache lines between cores. So this queue keeps its two
  // ends apart, and the loop never adds its answers to it.
  private final Queue<Runnable> tasks = PlatformDependent.newMpscQueue();
  private final Queue<Runnable> answers = new ArrayDeque<>();
  private final AtomicBoolean attended = new AtomicBoolean();

  /**
   * @param nodeIsOnLoop answers may then take less time than waking a thread, so both sides spin
   *     for a moment before they sleep
   */
  Mailbox(Loop loop, boolean nodeIsOnLoop) {
    this.loop = loop;
    spinNanos = nodeIsOnLoop && Runtime.getRuntime().availableProcessors() > 1 ? SPIN_NANOS : 0;
  }

  Loop loop() {
    return loop;
  }

  void post(Runnable task) {
    tasks.add(task);
    summonLoop();
  }

  /** Call on the loop. Answers keep their order, but may pass what callers have posted. */
  void postAnswer(Runnable answer) {
    answers.add(answer);
    summonLoop();
  }

  /** Call on a loop that is closing, and gives no further turn. */
  void runAll() {
    for (Runnable task = next(); task != null; task = next()) {
      task.run();
    }
  }

  void spinFor(Future<?> answer) {
    long began = System.nanoTime();
    while (!answer.isDone() && System.nanoTime() - began < spinNanos) {
      Thread.onSpinWait();
    }
  }

  private @Nullable Runnable next() {
    return answers.isEmpty() ? tasks.poll() : answers.remove();
  }

  private void summonLoop() {
    if (!attended.get() && attended.compareAndSet(false, true)) {
      loop.execute(this::takeTurn);
    }
  }

  private void takeTurn() {
    boolean emptied = false;
    try {
      emptied = runTasks();
    } finally {
      if (!emptied) {
        // An alarm, unlike a task, lets the loop see to its sockets and timers first.
        loop.after(0, this::takeTurn);
      }
    }
    if (emptied) {
      attended.set(false);
      if (!tasks.isEmpty()) {
        summonLoop();
      }
    }
  }

  /** Returns false if the turn ended first. */
  private boolean runTasks() {
    long began = System.nanoTime();
    long lastBusy = began;
    for (long now = began; now - began < TURN_NANOS; ) {
      Runnable task = next();
      if (task != null) {
        task.run();
        now = System.nanoTime();
        lastBusy = now;
      } else if (now - lastBusy >= spinNanos) {
        return true;
      } else {
        Thread.onSpinWait();
        now = System.nanoTime();
      }
    }
    return false;
  }
}
