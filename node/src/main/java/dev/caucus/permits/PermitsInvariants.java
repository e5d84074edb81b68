package dev.caucus.permits;

import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What holds of the voters' tokens in every state. */
final class PermitsInvariants {
  static final Invariant ONE_TOKEN_PER_SLOT =
      new Invariant(
          "one-token-per-slot",
          "Among the nodes whose leases last, no two have the same token of a lock.",
          true,
          PermitsInvariants::doubledToken);

  private PermitsInvariants() {}

  private static Optional<String> doubledToken(Invariant.World world) {
    Map<Slot, NodeId> owners = new HashMap<>();
    for (Machine<?> machine : world.machines()) {
      if (machine instanceof PermitsVoter voter && voter.station.now() < voter.lease.until()) {
        for (Lock lock : voter.exchange.locks().all()) {
          for (int slot : lock.slotsHere()) {
            NodeId rival = owners.put(new Slot(lock.name(), slot), voter.self());
            if (rival != null) {
              return Optional.of(
                  "Nodes %s and %s both have slot %d of %s."
                      .formatted(rival, voter.self(), slot, lock.name()));
            }
          }
        }
      }
    }
    return Optional.empty();
  }

  private record Slot(String lock, int index) {}
}
