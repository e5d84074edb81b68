package dev.caucus.client;

import com.google.common.util.concurrent.MoreExecutors;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** An application's callback that never runs beside itself, so a slow one piles up no threads. */
final class RenewalCallback {
  private final Runnable callback;
  private final Executor inOrder = MoreExecutors.newSequentialExecutor(Callbacks.POOL);
  private final AtomicBoolean due = new AtomicBoolean();

  RenewalCallback(Runnable callback) {
    this.callback = callback;
  }

  /** The renewals that come while it runs share one more call. */
  void callSoon() {
    if (!due.getAndSet(true)) {
      inOrder.execute(
          () -> {
            due.set(false);
            callback.run();
          });
    }
  }
}
