package dev.caucus.client;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * One run of a task under one permit. The task has its own thread, so that an interrupt for a loss
 * is never mistaken for one that is meant for the caller.
 */
record Reign(Permit permit, LeaderTask task) {
  /** Returns only when the task has ended: true if it finished, and false if it lost its permit. */
  boolean run() throws InterruptedException, ExecutionException {
    FutureTask<Boolean> outcome = new FutureTask<>(this::runTask);
    Thread worker = Thread.ofPlatform().name("caucus-leader-" + permit.lock()).start(outcome);
    permit.onLoss(reason -> worker.interrupt());
    try {
      return outcome.get();
    } catch (InterruptedException e) {
      worker.interrupt();
      Uninterruptibles.joinUninterruptibly(worker);
      throw e;
    }
  }

  private boolean runTask() throws Exception {
    try {
      task.run(permit);
    } catch (Exception e) {
      if (permit.isValid()) {
        throw e;
      }
    }
    return permit.isValid();
  }
}
