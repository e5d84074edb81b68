package dev.caucus.sim;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One process's monotonic clock, with an origin and a rate of its own, and the timers set on it.
 */
final class Clock {
  private final SimProcess owner;
  private final EventQueue queue;
  private final Map<Enum<?>, Timer> timers = new LinkedHashMap<>(4);
  private double rate = 1;
  private long anchorTime;
  private long anchorValue;

  private record Timer(long dueValue, Alarm alarm) {}

  Clock(SimProcess owner, EventQueue queue, long origin) {
    this.owner = owner;
    this.queue = queue;
    anchorValue = origin;
  }

  long read() {
    return valueAt(queue.now());
  }

  /** The first true time at which the clock shows at least the value. */
  long trueTimeOf(long value) {
    long time = anchorTime + (long) Math.ceil((double) (value - anchorValue) / rate);
    return valueAt(time) - value < 0 ? time + 1 : time;
  }

  void setRate(double newRate) {
    anchorValue = read();
    anchorTime = queue.now();
    rate = newRate;
    new LinkedHashMap<>(timers).forEach((name, timer) -> setTimerAt(name, timer.dueValue));
  }

  /** The rate belongs to the hardware, so it outlasts a restart. */
  void reboot(long origin) {
    timers.clear();
    anchorTime = queue.now();
    anchorValue = origin;
  }

  void setTimerAt(Enum<?> name, long dueValue) {
    Alarm alarm = new Alarm(owner, () -> owner.fire(name));
    Timer replaced = timers.put(name, new Timer(dueValue, alarm));
    if (replaced != null) {
      replaced.alarm.cancel();
    }
    queue.add(trueTimeOf(dueValue), alarm);
  }

  void cancelTimer(Enum<?> name) {
    Timer timer = timers.remove(name);
    if (timer != null) {
      timer.alarm.cancel();
    }
  }

  private long valueAt(long time) {
    return anchorValue + (long) Math.floor((double) (time - anchorTime) * rate);
  }
}
