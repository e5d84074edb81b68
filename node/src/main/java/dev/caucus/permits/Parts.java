package dev.caucus.permits;

import dev.caucus.permits.PermitMessage.Held;
import java.util.List;

/** Cuts a report or a view into parts that are each far below the size limit of a message (C8). */
final class Parts {
  private static final int TOKENS_PER_PART = 512;

  private Parts() {}

  static List<Held> of(List<Held> all, int part) {
    return List.copyOf(all.subList(start(all, part), start(all, part + 1)));
  }

  static boolean isLast(List<Held> all, int part) {
    return start(all, part + 1) == all.size();
  }

  private static int start(List<Held> all, int part) {
    return Math.min(all.size(), part * TOKENS_PER_PART);
  }
}
