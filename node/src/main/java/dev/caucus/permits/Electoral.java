package dev.caucus.permits;

import dev.caucus.quorum.ElectionMessage;

/**
 * A message of quorum bully, as one of the permits protocol. A sealed interface cannot span two
 * packages, so it needs an envelope; there is one for each type, so that traces and counts name it.
 */
public sealed interface Electoral extends PermitMessage {
  ElectionMessage message();

  static Record envelop(ElectionMessage message) {
    return switch (message) {
      case ElectionMessage.Probe probe -> new Probe(probe);
      case ElectionMessage.Probed probed -> new Probed(probed);
      case ElectionMessage.Vote vote -> new Vote(vote);
      case ElectionMessage.Grant grant -> new Grant(grant);
      case ElectionMessage.Beat beat -> new Beat(beat);
      case ElectionMessage.Release release -> new Release(release);
    };
  }

  /** A1. */
  record Probe(ElectionMessage.Probe message) implements Electoral {}

  /** A2. */
  record Probed(ElectionMessage.Probed message) implements Electoral {}

  /** A3. */
  record Vote(ElectionMessage.Vote message) implements Electoral {}

  /** A4 and A6. */
  record Grant(ElectionMessage.Grant message) implements Electoral {}

  /** A5. */
  record Beat(ElectionMessage.Beat message) implements Electoral {}

  /** A7. */
  record Release(ElectionMessage.Release message) implements Electoral {}
}
