package dev.caucus.transport;

import dev.caucus.v1.Frame;
import dev.caucus.v1.Membership;
import dev.caucus.v1.Receipt;
import dev.caucus.v1.RunSpec;

/** What a process passes on to peers that were away when the orchestrator told everyone. */
public record News(Membership membership, RunSpec election) {
  boolean isNewTo(Receipt peer) {
    return membership.getRevision() > peer.getRevision() || election.getId() > peer.getElection();
  }

  /** Adds what the peer lacks to the frame, and returns what it will then have. */
  Receipt tell(Frame.Builder frame, Receipt peer) {
    Receipt.Builder after = peer.toBuilder();
    if (membership.getRevision() > peer.getRevision()) {
      frame.setMembership(membership);
      after.setRevision(membership.getRevision());
    }
    if (election.getId() > peer.getElection()) {
      frame.setElection(election);
      after.setElection(election.getId());
    }
    return after.build();
  }
}
