package dev.caucus.cluster;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;

/**
 * Cleans up after work that fails or is stopped by a signal. The signal interrupts the working
 * thread and waits for it, so cleaning up never races with the work.
 */
public final class Undo implements AutoCloseable {
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Runnable cleanUp;
  private final Thread hook;
  private boolean cancelled;

  public Undo(Runnable cleanUp) {
    this.cleanUp = cleanUp;
    Thread worker = Thread.currentThread();
    hook =
        new Thread(
            () -> {
              worker.interrupt();
              Uninterruptibles.awaitUninterruptibly(closed);
            });
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** The work is done and is to stay. */
  public void cancel() {
    cancelled = true;
  }

  @Override
  public void close() {
    // An interrupted thread cannot use file channels.
    boolean interrupted = Thread.interrupted();
    try {
      if (!cancelled) {
        cleanUp.run();
      }
    } finally {
      closed.countDown();
      removeHook();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void removeHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and has just been let go.
    }
  }
}
