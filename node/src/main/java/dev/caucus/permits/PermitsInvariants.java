package dev.caucus.permits;

import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
    List<PermitsVoter> owners = new ArrayList<>();
    for (Machine<?> machine : world.machines()) {
      if (machine instanceof PermitsVoter voter && hasLiveToken(voter)) {
        for (PermitsVoter rival : owners) {
          Lock doubled = sharedLock(voter, rival);
          if (doubled != null) {
            return Optional.of(
                "Nodes %s and %s have the same token of %s."
                    .formatted(rival.self(), voter.self(), doubled.name()));
          }
        }
        owners.add(voter);
      }
    }
    return Optional.empty();
  }

  private static boolean hasLiveToken(PermitsVoter voter) {
    for (Lock lock : voter.exchange.locks().all()) {
      if (lock.hasToken()) {
        return voter.station.now() < voter.lease.until();
      }
    }
    return false;
  }

  private static @Nullable Lock sharedLock(PermitsVoter one, PermitsVoter other) {
    for (Lock lock : one.exchange.locks().all()) {
      Lock twin = lock.hasToken() ? other.exchange.locks().find(lock.name()) : null;
      if (twin != null && twin.hasToken() && twin.slotsHere().intersects(lock.slotsHere())) {
        return lock;
      }
    }
    return null;
  }
}
