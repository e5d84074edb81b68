package dev.caucus.machine;

import org.jspecify.annotations.Nullable;

/**
 * What carries out a machine's effects: the daemon, the simulator or the checker. Every call comes
 * from inside one of that machine's handlers, and none blocks. {@link Machine} documents each.
 */
public interface Host {
  long nowNanos();

  long randomId();

  void send(NodeId to, Record message);

  void setTimer(Enum<?> timer, long delayNanos);

  void cancelTimer(Enum<?> timer);

  void watch(@Nullable Watch watch);

  void save(Record state);

  <T extends Record> @Nullable T saved(Class<T> type);

  void announce(Record announcement);

  /** The machine's leader has changed. */
  default void leaderChanged(@Nullable NodeId leader) {}

  default void rule(String name) {}
}
