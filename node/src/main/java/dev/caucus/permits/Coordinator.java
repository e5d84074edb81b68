package dev.caucus.permits;

import static dev.caucus.permits.PermitMessage.NO_TENURE;

import dev.caucus.machine.NodeId;
import dev.caucus.permits.PermitMessage.AskEpoch;
import dev.caucus.permits.PermitMessage.Petition;
import dev.caucus.permits.PermitMessage.Pong;
import dev.caucus.permits.PermitMessage.Report;
import dev.caucus.permits.PermitMessage.Stalled;
import dev.caucus.quorum.LeaseTiming;
import dev.caucus.quorum.Station;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The leader's part, for one reign: it decides when to recover, and does so (B3, B4, B6). */
final class Coordinator {
  private final transient Station station;
  private final transient NodeLease lease;
  private final transient Router router;
  private final long term;
  private final LapseProofs proofs;
  private @Nullable Recovery recovery;
  private @Nullable View view;
  private String reason = "";
  private boolean outOfEpochs;

  Coordinator(Station station, NodeLease lease, Router router, long term) {
    this.station = station;
    this.lease = lease;
    this.router = router;
    this.term = term;
    proofs = new LapseProofs(station);
  }

  long term() {
    return term;
  }

  /** C6. The next recovery needs a new term. */
  boolean isOutOfEpochs() {
    return outOfEpochs;
  }

  /** B4. One recovery runs at a time. */
  void recover(String cause) {
    if (recovery != null) {
      return;
    }
    if (view != null && Fences.isLastOfTerm(view.epoch())) {
      outOfEpochs = true;
      return;
    }
    station.rule("B4 start recovery");
    reason = cause;
    long epoch = view == null ? Fences.firstEpoch(term) : view.epoch() + 1;
    recovery = new Recovery(station, router, epoch);
    lease.ping(true);
    recovery.start();
  }

  void tick() {
    if (recovery != null) {
      recovery.tick();
    }
    pingWhenALeaseEnds();
  }

  /** Waiting for the next tick's ping would delay a lapse proof by up to a tick. */
  private void pingWhenALeaseEnds() {
    LeaseTiming timing = station.timing();
    for (int rank = 0; rank < station.voters().size(); rank++) {
      long provable = lease.lastGrantTo(rank) + timing.lease() + timing.tick() / 8;
      if (provable > station.now() && provable < station.now() + timing.tick()) {
        station.wakeAt(PermitsTimer.PROVE_LAPSE, provable);
      }
    }
  }

  void onPong(int witness, Pong pong) {
    if (!proofs.note(witness, pong)) {
      return;
    }
    station.rule("B3 lapse proof");
    View current = view;
    if (recovery != null) {
      decideIfDue(recovery);
    } else if (current != null) {
      current.members().ranks().stream()
          .filter(rank -> proofs.lapsedAt(rank) > current.decidedAt())
          .findFirst()
          .ifPresent(rank -> recover("the lease of node " + voter(rank) + " ran out"));
    }
  }

  void onReport(int rank, Report report) {
    if (recovery != null) {
      station.rule("B6 decide");
      recovery.onReport(rank, report);
      decideIfDue(recovery);
    }
  }

  void onPetition(Petition petition) {
    switch (petition) {
      case Stalled stalled -> onStalled(stalled);
      case AskEpoch ask -> onAskEpoch(ask);
    }
  }

  private void onStalled(Stalled stalled) {
    int rank = station.voters().rank(stalled.author());
    boolean leased = stalled.tenure() != NO_TENURE;
    if (recovery != null) {
      recovery.onStalled(rank, stalled.tenure());
    } else if (view != null && view.tenure(rank) != stalled.tenure()) {
      recover("node " + stalled.author() + (leased ? " joined" : " left"));
    } else if (view != null && leased && stalled.epoch() == view.epoch()) {
      view.supply(rank, stalled.part());
    }
  }

  /** Recoveries hold up every lock, so those on request are spaced out. */
  private void onAskEpoch(AskEpoch ask) {
    if (view != null
        && view.epoch() == ask.epoch()
        && station.now() - view.decidedAt() >= 2 * station.timing().tick()) {
      recover(ask.motive().cause());
    }
  }

  private void decideIfDue(Recovery running) {
    if (!running.accountsForAll(proofs)) {
      return;
    }
    station.rule("B6 decide");
    View decided = running.decide();
    recovery = null;
    view = decided;
    decided.publish();
    String serving =
        decided.members().ranks().stream()
            .map(rank -> voter(rank).name())
            .collect(Collectors.joining(", "));
    station.notice(
        "recovery",
        "Leader "
            + station.self()
            + " recovered the locks in "
            + LeaseTiming.inWords(station.now() - running.startedAt())
            + ", because "
            + reason
            + (serving.isEmpty()
                ? "; no node serves them yet."
                : "; now serving: " + serving + "."));
  }

  private NodeId voter(int rank) {
    return station.voters().get(rank);
  }
}
