package dev.caucus.sim;

import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.Uncounted;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts messages by type, and the longest chain of them. */
final class Tally {
  private final Class<?>[] types;
  private final boolean[] counted;
  private final long[] counts;
  private int causalDepth;

  Tally(Class<?> messageType) {
    types = MessageTypes.under(messageType).toArray(Class<?>[]::new);
    counts = new long[types.length];
    counted = new boolean[types.length];
    for (int i = 0; i < types.length; i++) {
      counted[i] = !Uncounted.class.isAssignableFrom(types[i]);
    }
  }

  /** Returns the length of the chain that ends with this message. */
  int count(Record message, int senderDepth) {
    int type = indexOf(message.getClass());
    if (!counted[type]) {
      return senderDepth;
    }
    counts[type]++;
    causalDepth = Math.max(causalDepth, senderDepth + 1);
    return senderDepth + 1;
  }

  int causalDepth() {
    return causalDepth;
  }

  Map<String, Long> byType() {
    Map<String, Long> byType = new LinkedHashMap<>();
    for (int i = 0; i < types.length; i++) {
      if (counts[i] > 0) {
        byType.merge(MessageTypes.name(types[i]), counts[i], Long::sum);
      }
    }
    return byType;
  }

  // There are so few types that a scan beats a hash.
  private int indexOf(Class<?> type) {
    for (int i = 0; i < types.length; i++) {
      if (types[i] == type) {
        return i;
      }
    }
    throw new IllegalArgumentException(type.getName() + " is not under messageType()");
  }
}
