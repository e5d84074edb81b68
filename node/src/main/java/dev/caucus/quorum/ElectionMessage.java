package dev.caucus.quorum;

import dev.caucus.machine.NodeId;
import org.jspecify.annotations.Nullable;

/** The messages of quorum bully. A {@code sentAt} is on the asker's clock, and is only echoed. */
public sealed interface ElectionMessage {
  /** A1. {@code rounds} counts the ticks in a row at which a majority was willing. */
  record Probe(long bootId, long sentAt, int rounds) implements ElectionMessage {}

  /** A2. A voter that is not {@code intact} has lost its disk, and its promise with it. */
  record Probed(
      long bootId,
      long sentAt,
      boolean willing,
      boolean backs,
      long freeIn,
      boolean intact,
      long promised)
      implements ElectionMessage {}

  /** A3. An heir names the claim that was {@code released} to it. */
  record Vote(Claim claim, long sentAt, @Nullable Claim released) implements ElectionMessage {}

  /** A4 and A6. An {@code eligible} voter would take over if asked. */
  record Grant(Claim claim, long sentAt, long promised, boolean eligible)
      implements ElectionMessage {}

  /** A5. */
  record Beat(Claim claim, long sentAt) implements ElectionMessage {}

  /** A7. */
  record Release(Claim claim, @Nullable NodeId heir, long maxTerm) implements ElectionMessage {}
}
