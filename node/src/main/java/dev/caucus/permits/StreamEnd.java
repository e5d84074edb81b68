package dev.caucus.permits;

import java.util.ArrayList;
import java.util.List;

/**
 * One end of a simulated client connection. Each message repeats all that is unacknowledged, which
 * gives order without gaps over a network that loses, repeats and reorders.
 *
 * @param <T> what this end sends
 */
final class StreamEnd<T> {
  private final List<T> unacknowledged = new ArrayList<>();
  private int acknowledged;
  private int received;

  /** Gives all that the next message must carry. */
  List<T> append(T item) {
    unacknowledged.add(item);
    return List.copyOf(unacknowledged);
  }

  /** Takes in a message, and gives those of its items that are new. */
  <U> List<U> accept(int first, int peerReceived, List<U> items) {
    while (acknowledged < peerReceived && !unacknowledged.isEmpty()) {
      unacknowledged.removeFirst();
      acknowledged++;
    }
    int known = received - first;
    if (known < 0 || known >= items.size()) {
      return List.of();
    }
    received = first + items.size();
    return items.subList(known, items.size());
  }

  int first() {
    return acknowledged;
  }

  int received() {
    return received;
  }
}
