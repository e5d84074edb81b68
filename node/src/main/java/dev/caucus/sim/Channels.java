package dev.caucus.sim;

import java.time.Duration;
import java.util.SplittableRandom;

/** Decides when each message arrives: after a random latency, and in order on its channel. */
final class Channels {
  private static final int LANES_IN_ALL = 1 << 16;

  private final EventQueue queue;
  private final SplittableRandom random;
  private final long leastTicks;
  private final long tickChoices;
  // Beyond 256 processes, some channels of one sender share a lane. That orders more messages than
  // FIFO demands, which is still a legal schedule, and keeps the table linear in size.
  private final int lanesPerSender;
  private final long[] lastArrivalTick;

  Channels(
      EventQueue queue, SplittableRandom random, int processes, Duration least, Duration most) {
    this.queue = queue;
    this.random = random;
    leastTicks = Math.max(1, least.toNanos() / EventQueue.TICK_NANOS);
    tickChoices = Math.max(1, most.toNanos() / EventQueue.TICK_NANOS - leastTicks + 1);
    lanesPerSender =
        Integer.highestOneBit(Math.min(2 * processes - 1, Math.max(1, LANES_IN_ALL / processes)));
    lastArrivalTick = new long[processes * lanesPerSender];
  }

  long longestLatencyNanos() {
    return (leastTicks + tickChoices) * EventQueue.TICK_NANOS;
  }

  void sendInOrder(Envelope envelope, int from, int to, long delayNanos) {
    int lane = from * lanesPerSender + (to & (lanesPerSender - 1));
    long tick = Math.max(arrivalTick(delayNanos), lastArrivalTick[lane]);
    lastArrivalTick[lane] = tick;
    queue.addAtTick(tick, envelope);
  }

  void sendOutOfOrder(Envelope envelope, long delayNanos) {
    queue.addAtTick(arrivalTick(delayNanos), envelope);
  }

  long peek(int from) {
    return lastArrivalTick[from * lanesPerSender];
  }

  private long arrivalTick(long delayNanos) {
    long extraTicks = (Integer.toUnsignedLong(random.nextInt()) * tickChoices) >>> Integer.SIZE;
    return Math.ceilDiv(queue.now() + delayNanos, EventQueue.TICK_NANOS) + leastTicks + extraTicks;
  }
}
