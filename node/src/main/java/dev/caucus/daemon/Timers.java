package dev.caucus.daemon;

import dev.caucus.transport.Loop;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** One machine's timers. */
final class Timers {
  private final Loop loop;
  private final Executor events;
  private final Consumer<Enum<?>> fire;
  private final Map<Enum<?>, Pending> pending = new HashMap<>();

  /** A timer that is due waits its turn among the events, and can be cancelled until then. */
  Timers(Loop loop, Executor events, Consumer<Enum<?>> fire) {
    this.loop = loop;
    this.events = events;
    this.fire = fire;
  }

  void set(Enum<?> timer, long delayNanos) {
    cancel(timer);
    pending.put(timer, new Pending(timer, delayNanos));
  }

  void cancel(Enum<?> timer) {
    Pending cancelled = pending.remove(timer);
    if (cancelled != null) {
      cancelled.alarm.cancel();
    }
  }

  void cancelAll() {
    pending.values().forEach(cancelled -> cancelled.alarm.cancel());
    pending.clear();
  }

  boolean isEmpty() {
    return pending.isEmpty();
  }

  private final class Pending implements Runnable {
    private final Enum<?> timer;
    private final Loop.Alarm alarm;

    Pending(Enum<?> timer, long delayNanos) {
      this.timer = timer;
      this.alarm = loop.after(delayNanos, () -> events.execute(this));
    }

    @Override
    public void run() {
      if (pending.remove(timer, this)) {
        fire.accept(timer);
      }
    }
  }
}
