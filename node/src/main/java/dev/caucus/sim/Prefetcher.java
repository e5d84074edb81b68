package dev.caucus.sim;

import dev.caucus.machine.Driver;
import dev.caucus.machine.Setup;

/**
 * Loads what a batch of events is about to touch. In a large run each step would otherwise wait for
 * half a dozen cache misses, one after another. The loads of one pass here do not depend on each
 * other, so the processor overlaps them. Only the loads matter, not what is made of the values.
 */
final class Prefetcher {
  static final int BATCH = 64;

  private final SimProcess[] processes;
  private final Setup setup;
  private final Channels channels;
  // Never read: storing the sum keeps the compiler from dropping the loads that make it.
  long checksum;

  Prefetcher(SimProcess[] processes, Setup setup, Channels channels) {
    this.processes = processes;
    this.setup = setup;
    this.channels = channels;
  }

  void prefetch(Event[] events, int from, int count) {
    long sum = 0;
    for (int i = from; i < from + count; i++) {
      SimProcess target = events[i].target;
      sum += target.index() + bit(target.isSaving());
    }
    for (int i = from; i < from + count; i++) {
      if (events[i] instanceof Envelope envelope) {
        sum += bit(envelope.message().getClass() == Noise.class);
      }
    }
    for (int i = from; i < from + count; i++) {
      SimProcess target = events[i].target;
      int index = target.index();
      sum += bit(Driver.isStartPending(target.machine())) + bit(processes[index] == target);
      sum += channels.peek(index) + setup.indexOf(target.id(), Math.max(0, index - 1));
    }
    checksum = sum;
  }

  private static long bit(boolean value) {
    return value ? 1 : 0;
  }
}
