package dev.caucus.permits;

import dev.caucus.permits.PermitMessage.Held;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The locks that this node knows of, and the counts that bound their memory. */
final class LockTable {
  /** An idle token cannot be forgotten singly, so past this many it takes a new epoch. */
  private static final int MOST_SPARE_LOCKS = 10_000;

  private Map<String, Lock> locks = new LinkedHashMap<>();
  private int inUse;
  private int spare;

  @Nullable Lock find(String name) {
    return locks.get(name);
  }

  Lock obtain(String name) {
    return locks.computeIfAbsent(name, Lock::new);
  }

  Collection<Lock> all() {
    return locks.values();
  }

  void addUser(Lock lock) {
    inUse += lock.users++ == 0 ? 1 : 0;
    tidy(lock);
  }

  void removeUser(Lock lock) {
    inUse -= --lock.users == 0 ? 1 : 0;
    tidy(lock);
  }

  /** Due after any change to a lock. */
  void tidy(Lock lock) {
    boolean isSpare = lock.users == 0 && lock.hasIdle();
    spare += Boolean.compare(isSpare, lock.spare);
    lock.spare = isSpare;
    if (lock.isBlank()) {
      locks.remove(lock.name());
    }
  }

  boolean hasRoomFor(String name) {
    if (inUse < Limits.LOCKS_IN_USE) {
      return true;
    }
    Lock lock = find(name);
    return lock != null && lock.users > 0;
  }

  boolean isCluttered() {
    return spare > MOST_SPARE_LOCKS;
  }

  /** B5. Forgets all but the locks in use here, and gives the tokens that clients hold. */
  List<Held> endEpoch() {
    // A new map, because a map never gives back the room that it has grown.
    Map<String, Lock> kept = LinkedHashMap.newLinkedHashMap(inUse);
    List<Held> held = new ArrayList<>();
    for (Lock lock : locks.values()) {
      if (lock.users > 0) {
        lock.endEpoch();
        lock.addHeldTo(held);
        kept.put(lock.name(), lock);
      }
    }
    locks = kept;
    spare = 0;
    return held;
  }
}
