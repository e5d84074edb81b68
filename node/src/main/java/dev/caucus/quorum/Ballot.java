package dev.caucus.quorum;

import org.jspecify.annotations.Nullable;

/** A voter's word: the term that it has promised, and the one claim to which it is bound. */
final class Ballot {
  static final String DISK_LOST = "disk-lost";
  static final String RELEARNED = "relearned";

  private final transient Station station;
  private boolean intact;
  private long promised;
  private long maxTerm;
  private @Nullable Claim grant;
  private long grantUntil;
  private int witnesses;

  Ballot(Station station) {
    this.station = station;
  }

  void boot(@Nullable Promise promise) {
    // Grants from before the boot are forgotten, so any of them may still be in force.
    grantUntil = promise != null && promise.pristine() ? 0 : station.timing().lease();
    if (promise == null) {
      station.notice(
          DISK_LOST,
          "Node "
              + station.self()
              + " has no saved votes, and casts none until it has heard"
              + " which terms the others have used.");
      return;
    }
    intact = true;
    promised = promise.term();
    maxTerm = promised;
    if (promise.pristine()) {
      promise(promised);
    }
  }

  boolean isIntact() {
    return intact;
  }

  long promised() {
    return promised;
  }

  long maxTerm() {
    return maxTerm;
  }

  void see(long term) {
    maxTerm = Math.max(maxTerm, term);
  }

  long freeIn() {
    return Math.max(0, grantUntil - station.now());
  }

  boolean isFree() {
    return freeIn() == 0;
  }

  /** The lowest term above all that were seen, among those that only this voter may use. */
  long nextTerm() {
    int voters = station.voters().size();
    return (maxTerm / voters + 1) * voters + station.rank();
  }

  /** A4. Says whether the claim has this voter's vote, which it may have had already. */
  boolean vote(Claim claim) {
    if (claim.equals(grant) && claim.term() == promised) {
      return true;
    }
    if (!intact || !isFree() || claim.term() <= promised) {
      return false;
    }
    bindTo(claim);
    promise(claim.term());
    return true;
  }

  /** A6. The promise plays no part, so a failed candidate's higher term unseats nobody. */
  boolean renew(Claim claim) {
    if (!isFree() && !claim.equals(grant)) {
      return false;
    }
    bindTo(claim);
    return true;
  }

  /** A8. Says whether this voter was bound to the claim. */
  boolean release(Claim claim) {
    if (!claim.equals(grant)) {
      return false;
    }
    grant = null;
    grantUntil = 0;
    return true;
  }

  /** A9. Takes in that an intact voter has answered a probe, and its promise has been seen. */
  void witness(int rank, long probedAt) {
    if (intact || probedAt < station.timing().lease()) {
      return;
    }
    witnesses |= 1 << rank;
    Voters voters = station.voters();
    if (Integer.bitCount(witnesses) > voters.size() - voters.majority()) {
      intact = true;
      promise(maxTerm);
      station.notice(
          RELEARNED, "Node " + station.self() + " votes again, above term " + maxTerm + ".");
    }
  }

  private void bindTo(Claim claim) {
    grant = claim;
    grantUntil = station.now() + station.timing().lease();
  }

  private void promise(long term) {
    promised = term;
    see(term);
    station.save(new Promise(term, false));
  }
}
