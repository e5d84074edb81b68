package dev.caucus.permits;

import java.util.List;

/** What members tell each other within an epoch, exactly once and in order. */
public sealed interface Note {
  /** B9. A lower ticket is older. It also names the member at which the client waits. */
  record Want(String lock, int permits, long ticket, boolean noWait) implements Note {}

  /** B9. The ticket has been served or cancelled. */
  record Done(String lock, long ticket) implements Note {}

  /** B10. */
  record Token(String lock, int permits, int slot, int counter, long ticket) implements Note {}

  /** B12. Tells a ticket that will not wait which slots the sender's clients hold. */
  record Busy(long ticket, List<Integer> slots) implements Note {}

  /** C3. The lock has another K in this epoch; {@code held} if the sender has a holder. */
  record OtherPermits(long ticket, int permits, boolean held) implements Note {}
}
