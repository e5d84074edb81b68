package dev.caucus.permits;

import static dev.caucus.permits.PermitMessage.NO_TENURE;

import dev.caucus.permits.PermitMessage.Freeze;
import dev.caucus.permits.PermitMessage.Held;
import dev.caucus.permits.PermitMessage.Report;
import dev.caucus.quorum.Station;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The leader's gathering of reports for one epoch, part by part (B4, B6). */
final class Recovery {
  private final transient Station station;
  private final transient Router router;
  private final long epoch;
  private final long startedAt;
  private final Account[] accounts;

  Recovery(Station station, Router router, long epoch) {
    this.station = station;
    this.router = router;
    this.epoch = epoch;
    startedAt = station.now();
    accounts = new Account[station.voters().size()];
    Arrays.setAll(accounts, rank -> new Account(NO_TENURE));
  }

  void start() {
    for (int rank = 0; rank < accounts.length; rank++) {
      ask(rank);
    }
  }

  void tick() {
    for (int rank = 0; rank < accounts.length; rank++) {
      Account account = accounts[rank];
      if (!account.complete && station.now() - account.askedAt >= station.timing().tick() / 2) {
        router.sendEveryWay(rank, new Freeze(epoch, account.parts));
      }
    }
  }

  void onReport(int rank, Report report) {
    if (report.epoch() != epoch) {
      return;
    }
    // The parts of different tenures must not be mixed.
    if (accounts[rank].tenure != report.tenure()) {
      accounts[rank] = new Account(report.tenure());
    }
    Account account = accounts[rank];
    if (!account.complete && report.part() == account.parts) {
      account.held.addAll(report.held());
      account.parts++;
      account.complete = report.last();
      if (!account.complete) {
        ask(rank);
      }
    }
  }

  /** A voter that has begun a tenure since its report is asked again, to save it an epoch. */
  void onStalled(int rank, long tenure) {
    if (accounts[rank].tenure == NO_TENURE && tenure != NO_TENURE) {
      accounts[rank] = new Account(tenure);
      ask(rank);
    }
  }

  private void ask(int rank) {
    accounts[rank].askedAt = station.now();
    router.send(rank, new Freeze(epoch, accounts[rank].parts));
  }

  /** B6. Every voter has reported, or has been without a lease since this recovery began. */
  boolean accountsForAll(LapseProofs proofs) {
    for (int rank = 0; rank < accounts.length; rank++) {
      if (!accounts[rank].complete && proofs.lapsedAt(rank) < startedAt) {
        return false;
      }
    }
    return true;
  }

  View decide() {
    List<Long> tenures = new ArrayList<>();
    List<Held> held = new ArrayList<>();
    for (Account account : accounts) {
      tenures.add(account.complete ? account.tenure : NO_TENURE);
      if (account.complete) {
        held.addAll(account.held);
      }
    }
    return new View(station, router, epoch, tenures, held);
  }

  long startedAt() {
    return startedAt;
  }

  /** What one voter has reported so far. */
  private static final class Account {
    final long tenure;
    final List<Held> held = new ArrayList<>();
    int parts;
    boolean complete;
    long askedAt = Station.NEVER;

    Account(long tenure) {
      this.tenure = tenure;
    }
  }
}
