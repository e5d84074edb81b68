package dev.caucus.sim;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Events in order of time, and the virtual clock that they move. Nearly all are messages that are
 * due within a few ticks: those sit in a wheel of buckets, at constant cost, and the rest in a
 * heap.
 */
final class EventQueue {
  static final long TICK_NANOS = 50_000;
  private static final int SLOTS = Long.SIZE;

  private final Bucket[] wheel = new Bucket[SLOTS];
  private final PriorityQueue<Entry> heap = new PriorityQueue<>();
  private final ArrayDeque<Event> overdue = new ArrayDeque<>();
  private @Nullable Prefetcher prefetcher;
  private long occupiedSlots;
  private long entriesMade;
  private long now;
  private int size;

  EventQueue() {
    Arrays.setAll(wheel, slot -> new Bucket());
  }

  void prefetchWith(Prefetcher chosen) {
    prefetcher = chosen;
  }

  long now() {
    return now;
  }

  int size() {
    return size;
  }

  /** For an event that is never cancelled. */
  void addAtTick(long tick, Event event) {
    if (tick - now / TICK_NANOS >= SLOTS) {
      add(tick * TICK_NANOS, event);
      return;
    }
    int slot = (int) tick & (SLOTS - 1);
    wheel[slot].add(event);
    occupiedSlots |= 1L << slot;
    size++;
  }

  void add(long time, Event event) {
    heap.add(new Entry(Math.max(time, now), entriesMade++, event));
    size++;
  }

  /** Puts events whose time has passed ahead of all others, in their order. */
  void addOverdue(List<Event> events) {
    events.reversed().forEach(overdue::addFirst);
    size += events.size();
  }

  /** Takes the next event and moves the clock to it, unless there is none by the deadline. */
  @Nullable Event poll(long deadline) {
    Event event;
    do {
      event = overdue.isEmpty() ? pollScheduled(deadline) : overdue.poll();
      if (event == null) {
        return null;
      }
      size--;
    } while (event.isCancelled());
    return event;
  }

  /** No event may be due before that time. */
  void skipTo(long time) {
    now = Math.max(now, time);
  }

  void forEach(Consumer<Event> action) {
    overdue.forEach(action);
    heap.forEach(entry -> action.accept(entry.event));
    for (Bucket bucket : wheel) {
      for (int i = bucket.taken; i < bucket.size; i++) {
        action.accept(bucket.events[i]);
      }
    }
  }

  // The heap wins a tie: its message was sent first, when that tick was still beyond the wheel.
  private @Nullable Event pollScheduled(long deadline) {
    long thisTick = now / TICK_NANOS;
    long tick =
        thisTick + Long.numberOfTrailingZeros(Long.rotateRight(occupiedSlots, (int) thisTick));
    long wheelTime = occupiedSlots == 0 ? Long.MAX_VALUE : tick * TICK_NANOS;
    Entry first = heap.peek();
    if (first != null && first.time <= Math.min(wheelTime, deadline)) {
      heap.remove();
      now = first.event.isCancelled() ? now : first.time;
      return first.event;
    }
    if (occupiedSlots == 0 || wheelTime > deadline) {
      return null;
    }
    now = wheelTime;
    return take((int) tick & (SLOTS - 1));
  }

  private Event take(int slot) {
    Bucket bucket = wheel[slot];
    int left = bucket.size - bucket.taken;
    if (prefetcher != null && bucket.taken % Prefetcher.BATCH == 0 && left > 2) {
      prefetcher.prefetch(bucket.events, bucket.taken, Math.min(left, Prefetcher.BATCH));
    }
    Event event = bucket.events[bucket.taken++];
    if (left == 1) {
      bucket.clear();
      occupiedSlots &= ~(1L << slot);
    }
    return event;
  }

  private static final class Bucket {
    Event[] events = new Event[4];
    int size;
    int taken;

    void add(Event event) {
      if (size == events.length) {
        events = Arrays.copyOf(events, 2 * size);
      }
      events[size++] = event;
    }

    void clear() {
      Arrays.fill(events, 0, size, null);
      size = 0;
      taken = 0;
    }
  }

  private record Entry(long time, long order, Event event) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }
}
