package dev.caucus.permits;

import dev.caucus.machine.Bulk;
import dev.caucus.machine.NodeId;
import java.util.List;

/** The messages of the permits protocol. Lists with an entry for each voter go by rank. */
public sealed interface PermitMessage
    permits Electoral,
        PermitMessage.Ping,
        PermitMessage.Pong,
        PermitMessage.Routed,
        PermitMessage.Relay,
        PermitMessage.Requests,
        PermitMessage.Answers {
  /** Stands for the tenure of a node that has no lease. */
  long NO_TENURE = 0;

  /** B1. Bit r of {@code asked} asks the voter of rank r for a lease. */
  record Ping(long bootId, long sentAt, int asked, boolean wantsSilences)
      implements PermitMessage {}

  /** B1. {@code silences} says how long ago each voter was last granted a lease. */
  record Pong(long bootId, long sentAt, boolean granted, List<Long> silences)
      implements PermitMessage {}

  /** A message that other voters may pass on. */
  sealed interface Routed extends PermitMessage, Bulk {}

  /** One hop of a message that goes round a broken link. */
  record Relay(NodeId origin, NodeId target, Routed message) implements PermitMessage, Bulk {}

  /** B4. Also asks for one part of the report. */
  record Freeze(long epoch, int part) implements Routed {}

  /** B5. */
  record Report(long epoch, long tenure, int part, boolean last, List<Held> held)
      implements Routed {}

  /** B6. A member is told only of the held tokens whose home it is. */
  record Install(long epoch, List<Long> tenures, int part, boolean last, List<Held> held)
      implements Routed {}

  /** For the leader. A voter that gets one from its author passes it to the leader it follows. */
  sealed interface Petition extends Routed {
    NodeId author();
  }

  /** B5. The author is not running, and has the parts of its view before {@code part}. */
  record Stalled(NodeId author, long epoch, long tenure, int part) implements Petition {}

  /** The author would like this epoch to end. */
  record AskEpoch(NodeId author, long epoch, Motive motive) implements Petition {}

  /** Batch number {@code sequence} of a channel. It acknowledges those before {@code received}. */
  record Data(long epoch, long sequence, long received, List<Note> notes) implements Routed {}

  /** Acknowledges the batches before {@code received}. */
  record Ack(long epoch, long received) implements Routed {}

  /** Only in a simulation: a client's requests from number {@code first} on. */
  record Requests(long session, int first, int received, List<Request> requests)
      implements PermitMessage {}

  /** Only in a simulation: the answers from number {@code first} on, by one boot of a node. */
  record Answers(long session, long bootId, int first, int received, List<Answer> answers)
      implements PermitMessage {}

  /** A token that a client holds. */
  record Held(String lock, int permits, int slot) {}

  /** Why a node asks for an epoch. */
  enum Motive {
    OTHER_PERMITS("a client asks for a lock with a new number of permits"),
    COUNTER("a fence's counter is running out"),
    MEMORY("many locks are no longer in use");

    private final String cause;

    Motive(String cause) {
      this.cause = cause;
    }

    String cause() {
      return cause;
    }
  }
}
