package dev.caucus.client;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One caller's wish for a permit, which outlives the sessions that fail to serve it. */
final class Ask {
  final String lock;
  final int permits;
  final boolean noWait;

  /** Whoever completes it first decides: the loop with an answer, or the caller by cancelling. */
  final CompletableFuture<Permit> result = new CompletableFuture<>();

  // Where it waits. Only the loop uses these.
  @Nullable Session session;
  long handle;

  Ask(String lock, int permits, boolean noWait) {
    this.lock = lock;
    this.permits = permits;
    this.noWait = noWait;
  }

  void fail(LockException.Reason reason, String sentence) {
    result.completeExceptionally(new LockException(reason, sentence));
  }
}
