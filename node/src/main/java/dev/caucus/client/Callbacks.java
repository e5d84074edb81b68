package dev.caucus.client;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Runs the application's code away from the loop, so that it cannot delay a renewal. */
final class Callbacks {
  static final Executor POOL =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().daemon().name("caucus-callback-", 1).factory());

  private Callbacks() {}
}
