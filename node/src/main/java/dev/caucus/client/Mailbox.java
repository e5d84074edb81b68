package dev.caucus.client;

import dev.caucus.transport.Loop;
import io.grpc.netty.shaded.io.netty.util.internal.PlatformDependent;
import io.grpc.netty.shaded.io.netty.util.internal.shaded.org.jctools.queues.MessagePassingQueue;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Carries callers' tasks, and an embedded node's answers, to the client's loop, each in their
 * order. It runs them in turns so short that no flood of them delays a lease.
 */
final class Mailbox {
  private static final long TURN_NANOS = 200_000;
  private static final long SPIN_NANOS = 15_000;

  private final Loop loop;
  private final long spinNanos;
  // An embedded lock's time goes on moving cache lines between cores. So this queue keeps its two
  // ends apart, and the loop never adds its answers to it.
  private final MessagePassingQueue<Runnable> tasks = newTaskQueue();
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
    tasks.offer(task);
    // An offer that grows the queue is not ordered before the reading of the flag.
    VarHandle.fullFence();
    summonLoop();
  }

  /** Call on the loop. Answers keep their order, but may pass what callers have posted. */
  void postAnswer(Runnable answer) {
    answers.add(answer);
    summonLoop();
  }

  /** Call on a loop that is closing, and gives no further turn. */
  void runAll() {
    while (!answers.isEmpty() || !tasks.isEmpty()) {
      Runnable task = next();
      if (task != null) {
        task.run();
      }
    }
  }

  void spinFor(Future<?> answer) {
    long began = System.nanoTime();
    while (!answer.isDone() && System.nanoTime() - began < spinNanos) {
      Thread.onSpinWait();
    }
  }

  private @Nullable Runnable next() {
    // A strict poll would spin while a caller is suspended halfway through its offer.
    return answers.isEmpty() ? tasks.relaxedPoll() : answers.remove();
  }

  @SuppressWarnings("unchecked") // Each of Netty's queues for one consumer is of this type.
  private static MessagePassingQueue<Runnable> newTaskQueue() {
    return (MessagePassingQueue<Runnable>) PlatformDependent.<Runnable>newMpscQueue();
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
