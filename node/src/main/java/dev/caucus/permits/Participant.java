package dev.caucus.permits;

import dev.caucus.permits.PermitMessage.AskEpoch;
import dev.caucus.permits.PermitMessage.Freeze;
import dev.caucus.permits.PermitMessage.Held;
import dev.caucus.permits.PermitMessage.Install;
import dev.caucus.permits.PermitMessage.Motive;
import dev.caucus.permits.PermitMessage.Report;
import dev.caucus.permits.PermitMessage.Stalled;
import dev.caucus.quorum.Station;
import java.util.List;

/** Every voter's part in recovery: it freezes, reports, and runs again (B5, B7). */
final class Participant {
  /** Even a recovery that has to wait for a dead node's lease is over by then. */
  private static final int LEASES_FOR_A_RECOVERY = 2;

  private final transient Station station;
  private final transient NodeLease lease;
  private final transient Router router;
  private final transient Exchange exchange;

  /** What clients held at the freeze. A token released since stays in the report, and idle here. */
  private List<Held> kept = List.of();

  private int partsInstalled;
  private long stoppedAt;

  Participant(Station station, NodeLease lease, Router router, Exchange exchange) {
    this.station = station;
    this.lease = lease;
    this.router = router;
    this.exchange = exchange;
  }

  long epoch() {
    return exchange.mail().epoch();
  }

  void onFreeze(int leader, Freeze freeze) {
    station.rule("B5 freeze");
    if (freeze.epoch() > epoch()) {
      stop(freeze.epoch());
    }
    if (freeze.epoch() == epoch() && !exchange.isRunning() && lease.hasWaitedOutBoot()) {
      int part = freeze.part();
      router.send(
          leader,
          new Report(
              epoch(), lease.tenure(), part, Parts.isLast(kept, part), Parts.of(kept, part)));
    }
  }

  /** Drops every token that no client holds. */
  void stop(long epoch) {
    if (exchange.isRunning()) {
      stoppedAt = station.now();
    }
    kept = exchange.freeze(epoch);
    partsInstalled = 0;
  }

  /** B7. Only a new epoch or a new tenure stops a node, so it installs no view twice. */
  void onInstall(int leader, Install install) {
    if (install.epoch() != epoch()
        || exchange.isRunning()
        || !lease.hasTenure()
        || install.tenures().get(station.rank()) != lease.tenure()
        || install.part() != partsInstalled) {
      return;
    }
    station.rule("B7 install");
    partsInstalled++;
    exchange.noteSurvivors(install.held());
    if (install.last()) {
      kept = List.of();
      exchange.run(Members.withTenure(install.tenures()));
    } else {
      router.send(leader, stalled());
    }
  }

  void tick() {
    if (!exchange.isRunning()) {
      complain();
      return;
    }
    exchange.mail().tick();
    Motive motive = exchange.motiveForNewEpoch();
    if (motive != null) {
      station.sendToVoters(new AskEpoch(station.self(), epoch(), motive));
    }
  }

  /** Tells the leader, through any voter that follows it, that this node is not running. */
  void complain() {
    if (lease.hasWaitedOutBoot()) {
      station.sendToVoters(stalled());
    }
  }

  private Stalled stalled() {
    return new Stalled(station.self(), epoch(), lease.tenure(), partsInstalled);
  }

  /** Whether it is worth a client's while to wait here. */
  boolean isServing() {
    if (exchange.isRunning()) {
      return true;
    }
    long stalledFor = station.now() - Math.max(stoppedAt, lease.tenureBegan());
    return lease.hasTenure() && stalledFor < LEASES_FOR_A_RECOVERY * station.timing().lease();
  }
}
