package dev.caucus.daemon;

import java.util.ArrayDeque;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** Gives a machine one event at a time, in order, and only while it may have one. */
final class EventQueue implements Executor {
  private final BooleanSupplier mayRun;
  private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
  private boolean running;

  EventQueue(BooleanSupplier mayRun) {
    this.mayRun = mayRun;
  }

  /** An event that arises inside a handler runs after that handler. */
  @Override
  public void execute(Runnable event) {
    waiting.add(event);
    drain();
  }

  /** Call when the machine may run again. */
  void drain() {
    if (running) {
      return;
    }
    running = true;
    try {
      while (!waiting.isEmpty() && mayRun.getAsBoolean()) {
        waiting.remove().run();
      }
    } finally {
      running = false;
    }
  }

  boolean isInEvent() {
    return running;
  }

  int size() {
    return waiting.size();
  }

  void clear() {
    waiting.clear();
  }
}
