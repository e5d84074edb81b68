package dev.caucus.permits;

import dev.caucus.permits.Note.Want;
import dev.caucus.permits.PermitMessage.Held;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What this node has and knows of one lock. There may be 100,000, so unused parts are null. */
final class Lock {
  private final String name;
  private final BitSet held = new BitSet();

  /** The lock's K in this epoch, or 0 until it is minted here or a token comes. */
  private int permits;

  private @Nullable Idle idle;

  /** Only at the home: the slots that have not been used yet in this epoch. */
  private @Nullable BitSet unused;

  private @Nullable Line line;

  /** This node's holders and waiters. */
  int users;

  /** Whether {@link LockTable} counts it as spare. */
  boolean spare;

  Lock(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  int permits() {
    return permits;
  }

  boolean isMinted() {
    return unused != null;
  }

  /** B8. Creates every token that no client held when the epoch began. */
  void mint(int asked, List<Held> survivors) {
    permits = survivors.isEmpty() ? asked : survivors.getFirst().permits();
    BitSet slots = new BitSet(permits);
    slots.set(0, permits);
    survivors.forEach(token -> slots.clear(token.slot()));
    unused = slots;
  }

  boolean hasIdle() {
    return idle != null || (unused != null && !unused.isEmpty());
  }

  /** A token whose counter is spent is dropped, and the next epoch mints it again (C6). */
  void addIdle(int lockPermits, int slot, int counter) {
    permits = lockPermits;
    if (counter < Fences.MAX_COUNTER) {
      idle = new Idle(slot, counter, idle);
    }
  }

  Idle takeIdle() {
    Idle taken = idle;
    if (taken != null) {
      idle = taken.next();
      return taken;
    }
    BitSet slots = Objects.requireNonNull(unused);
    int slot = slots.nextSetBit(0);
    slots.clear(slot);
    return new Idle(slot, 0, null);
  }

  void hold(int lockPermits, int slot) {
    permits = lockPermits;
    held.set(slot);
  }

  void unhold(int slot) {
    held.clear(slot);
  }

  boolean isHeld() {
    return !held.isEmpty();
  }

  List<Integer> heldSlots() {
    return held.stream().boxed().toList();
  }

  void addHeldTo(List<Held> tokens) {
    for (int slot = held.nextSetBit(0); slot >= 0; slot = held.nextSetBit(slot + 1)) {
      tokens.add(new Held(name, permits, slot));
    }
  }

  /** The slots of all the tokens that are here, held or idle. */
  BitSet slotsHere() {
    BitSet slots = new BitSet();
    slots.or(held);
    if (unused != null) {
      slots.or(unused);
    }
    for (Idle token = idle; token != null; token = token.next()) {
      slots.set(token.slot());
    }
    return slots;
  }

  boolean hasToken() {
    return isHeld() || hasIdle();
  }

  void enqueue(Want want) {
    if (line == null) {
      line = new Line();
    }
    line.add(want);
  }

  void dequeue(long ticket) {
    if (line != null) {
      line.remove(ticket);
      if (line.isEmpty()) {
        line = null;
      }
    }
  }

  boolean isWanted() {
    return line != null;
  }

  @Nullable Want oldestWant() {
    return line == null ? null : line.oldest(permits);
  }

  Collection<Want> impatientWants() {
    return line == null ? List.of() : line.impatient();
  }

  /** Nothing would be lost by forgetting it. An idle token or the mark of minting would be. */
  boolean isBlank() {
    return users == 0 && idle == null && unused == null && line == null;
  }

  /** B5. Only what clients hold outlives an epoch. */
  void endEpoch() {
    idle = null;
    unused = null;
    line = null;
    spare = false;
    permits = isHeld() ? permits : 0;
  }

  /** A token that no client holds, on top of the others. */
  record Idle(int slot, int counter, @Nullable Idle next) {}
}
