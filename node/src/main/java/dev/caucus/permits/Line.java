package dev.caucus.permits;

import dev.caucus.permits.Note.Want;
import java.util.Collection;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The tickets that wait for one lock, at any member, oldest first. */
final class Line {
  private final TreeMap<Long, Want> wants = new TreeMap<>();
  private final TreeMap<Long, Want> impatient = new TreeMap<>();

  void add(Want want) {
    wants.put(want.ticket(), want);
    if (want.noWait()) {
      impatient.put(want.ticket(), want);
    }
  }

  void remove(long ticket) {
    Want want = wants.remove(ticket);
    if (want != null && want.noWait()) {
      impatient.remove(ticket);
    }
  }

  /** A ticket with another K stays until its member hears of the mismatch. */
  @Nullable Want oldest(int permits) {
    for (Want want : wants.values()) {
      if (want.permits() == permits) {
        return want;
      }
    }
    return null;
  }

  /** The tickets that will not wait. */
  Collection<Want> impatient() {
    return impatient.values();
  }

  boolean isEmpty() {
    return wants.isEmpty();
  }
}
