package dev.caucus.permits;

import static dev.caucus.permits.PermitsRig.carrying;
import static dev.caucus.quorum.Rig.any;
import static dev.caucus.quorum.Rig.leases;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.permits.Note.OtherPermits;
import dev.caucus.permits.Note.Token;
import dev.caucus.permits.PermitMessage.Ack;
import dev.caucus.permits.PermitMessage.Data;
import dev.caucus.permits.PermitMessage.Freeze;
import dev.caucus.permits.PermitMessage.Install;
import dev.caucus.permits.PermitMessage.Ping;
import dev.caucus.permits.PermitMessage.Pong;
import dev.caucus.permits.PermitMessage.Report;
import dev.caucus.permits.PermitsRig.Client;
import dev.caucus.permits.Request.Drain;
import dev.caucus.sim.Envelope;
import dev.caucus.sim.Interception;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Races too narrow for random faults to find. Each fails if the rule that it names is broken. */
class RecoveryRacesTest {
  @Test
  void pongsForAnEarlierBootGiveNoLease() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.pass(10);
    List<Envelope> pongs = rig.tap(any(Pong.class).and(rig.to(1)), () -> rig.pass(0.2));
    rig.bounce(1);
    rig.pass(2);
    rig.holder(1, 1);
    Client waiter = rig.waiter(2, 2);
    rig.network.drop(rig.from(1).or(rig.to(1)).and(envelope -> !isOfAClient(envelope)));
    rig.replay(pongs);

    rig.await(waiter::holds, 1.2);
  }

  private static boolean isOfAClient(Envelope envelope) {
    return envelope.from().isHelper() || envelope.to().isHelper();
  }

  @Test
  void aRestartedVoterCannotSwearToSilenceFromBeforeItsBoot() {
    PermitsRig rig = PermitsRig.serving(5);
    Client holder = rig.holder(1, 1);
    Client waiter = rig.waiter(2, 4);
    rig.sever(1, 4, 5);
    // Node 2 keeps restarting, so it has no lease of its own, but grants to node 1 in between.
    for (int round = 0; round < 2; round++) {
      rig.bounce(2);
      rig.pass(0.8);
    }
    rig.sever(1, 2, 3);
    rig.bounce(2);

    rig.await(waiter::holds, 2);
    assertThat(holder.holds()).isFalse();
  }

  @Test
  void aRestartedNodeDoesNotReportWhileItsFormerClientsMayHold() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.holder(1, 1);
    Client waiter = rig.waiter(2, 2);
    rig.bounce(1);
    rig.node(3).input(Permits.RECOVER);

    assertThat(rig.await(waiter::holds, 1.2)).isGreaterThan(0.85);
  }

  @Test
  void aRestartedNodeTakesNoLeaseWhileItCannotReport() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.bounce(1);
    rig.pass(0.99);
    assertThat(rig.voter(1).lease.hasTenure()).isFalse();

    rig.await(() -> rig.standing(1).ready(), 0.2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRecoveryThatComesAgainMintsNoSecondToken(boolean afterTheNext) {
    PermitsRig rig = PermitsRig.serving(3);
    List<Envelope> recovery = rig.tap(any(Freeze.class).or(any(Install.class)), () -> recover(rig));
    if (afterTheNext) {
      recover(rig);
    }
    rig.holder(1, 1);
    Client waiter = rig.waiter(2, 2);
    for (int round = 0; round < 2; round++) {
      rig.replay(recovery);
      rig.pass(0.01);
    }
    rig.pass(1);

    assertThat(waiter.holds()).isFalse();
  }

  @Test
  void aTokenThatIsReleasedDuringARecoveryStaysInTheReportAndWaitsForTheView() {
    PermitsRig rig = PermitsRig.serving(3);
    Client first = rig.holder(1, 2);
    Interception reports = rig.network.drop(any(Report.class).and(rig.from(2)));
    recover(rig);
    first.leave();
    rig.pass(0.01);
    rig.waiter(2, 2);
    rig.waiter(3, 3);
    assertThat(rig.holders()).isZero();

    reports.end();
    rig.pass(1);
    assertThat(rig.holders()).isOne();
  }

  @Test
  void aViewForAnEarlierTenureIsNotInstalled() {
    PermitsRig rig = PermitsRig.serving(3);
    Interception installs = rig.network.hold(any(Install.class).and(rig.to(1)));
    rig.node(3).input(Permits.RECOVER);
    rig.pass(0.1);
    rig.sever(1, 2, 3);
    rig.pass(1.5);
    rig.network.drop(any(Freeze.class).and(rig.to(1)));
    rig.network.heal();
    rig.pass(0.5);
    installs.end();
    rig.pass(1);

    assertThat(installs.caught()).isPositive();
    assertThat(rig.standing(1).ready()).isFalse();
  }

  @Test
  void aNodeWithoutATenureInstallsNoView() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.node(1).input(new Drain(true));
    rig.pass(0.5);
    Envelope install = rig.tap(any(Install.class), () -> recover(rig)).getFirst();
    rig.network.inject(rig.id(3), rig.id(1), install.message());
    rig.pass(0.01);

    assertThat(rig.voter(1).exchange.isRunning()).isFalse();
  }

  @Test
  void aViewOfAnEarlierEpochIsNotInstalled() {
    PermitsRig rig = PermitsRig.serving(3);
    List<Envelope> installs = rig.tap(any(Install.class), () -> recover(rig));
    rig.holder(1, 1);
    Client waiter = rig.waiter(2, 2);
    Interception current = rig.network.drop(any(Install.class));
    recover(rig);
    rig.replay(installs);
    rig.pass(0.5);
    current.end();
    rig.pass(0.5);

    assertThat(waiter.holds()).isFalse();
  }

  @Test
  void aReportOfAnEarlierEpochDoesNotCount() {
    PermitsRig rig = PermitsRig.serving(3);
    List<Envelope> reports = rig.tap(any(Report.class).and(rig.from(1)), () -> recover(rig));
    rig.holder(1, 1);
    Client waiter = rig.waiter(2, 2);
    rig.network.drop(any(Freeze.class).and(rig.to(1)));
    recover(rig);
    rig.replay(reports);
    rig.pass(1);

    assertThat(waiter.holds()).isFalse();
  }

  @Test
  void aNodesLeaseCountsFromItsPingAndNotFromTheSlowAnswer() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.holder(1, 1);
    Client waiter = rig.waiter(2, 2);
    rig.network.delay(any(Pong.class).and(rig.to(1)), leases(0.5));
    rig.pass(1);
    rig.network.cut(rig.ids(1), rig.ids(2, 3));

    rig.await(waiter::holds, 1.2);
  }

  @Test
  void aSlowNodeStopsBeforeFastVotersHaveBeenSilentForALease() {
    PermitsRig rig = PermitsRig.founded(3, 1);
    rig.node(1).setClockRate(0.99);
    rig.node(2).setClockRate(1.01);
    rig.pass(1);
    rig.sever(1, 2, 3);
    PermitsVoter witness = rig.voter(2);

    assertThat(rig.standing(1).ready()).isTrue();
    while (witness.station.now() - witness.lease.lastGrantTo(0) < leases(1).toNanos()) {
      rig.pass(0.001);
    }
    assertThat(rig.standing(1).ready()).isFalse();
  }

  @Test
  void aLapseProofAllowsForTheRoundTrip() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.holder(1, 1);
    rig.sever(1, 3);
    rig.pass(1.5);
    // The leader's ping finds 1 silent at 3 now, and at 2 much later. 1 has a lease all along.
    Interception freezes = rig.network.drop(any(Freeze.class).and(rig.to(1)));
    rig.network.delay(any(Ping.class).and(rig.from(3)).and(rig.to(2)), leases(1.6));
    rig.node(3).input(Permits.RECOVER);
    rig.network.heal();
    rig.pass(0.4);
    rig.sever(1, 2);
    rig.pass(2);
    freezes.end();
    rig.pass(1);

    assertThat(rig.client(1).holds()).isTrue();
  }

  @Test
  void silenceAtAMinorityProvesNoLapse() {
    PermitsRig rig = PermitsRig.serving(5);
    Client holder = rig.holder(1, 1);
    rig.waiter(2, 4);
    int recoveries = rig.recoveries();
    rig.sever(1, 4, 5);
    rig.pass(4);

    assertThat(holder.holds()).isTrue();
    assertThat(rig.recoveries()).isEqualTo(recoveries);
  }

  @Test
  void aLapseFromBeforeTheRecoveryExcusesNobody() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.sever(1, 2, 3);
    rig.pass(1.5);
    rig.network.heal();
    rig.pass(1);
    Client holder = rig.holder(1, 1);
    rig.waiter(2, 2);
    rig.network.delay(any(Freeze.class).and(rig.to(1)), leases(0.3));
    recover(rig);
    rig.pass(1);

    assertThat(holder.holds()).isTrue();
  }

  @Test
  void aLeaderThatWasStalledDecidesNothingWhenItWakes() {
    PermitsRig rig = PermitsRig.serving(3);
    Interception lastReport = rig.network.hold(any(Report.class).and(rig.from(1)));
    recover(rig);
    rig.node(3).pause();
    lastReport.end();
    rig.pass(3);
    Client holder = rig.holder(1, 1);
    rig.node(3).resume();
    Client waiter = rig.waiter(2, 3);
    rig.pass(2);

    assertThat(holder.holds()).isTrue();
    assertThat(waiter.holds()).isFalse();
    assertThat(rig.events("recovery")).noneMatch(event -> event.contains("it was asked to"));
  }

  @Test
  void aTokenThatComesAfterItsEpochIsDiscarded() {
    PermitsRig rig = PermitsRig.serving(3);
    List<Envelope> channel =
        rig.tap(
            any(Data.class).and(rig.from(1)).and(rig.to(2)),
            () -> {
              Client first = rig.holder(1, 1);
              // So that the token's batch has a number that the next epoch's channel still awaits.
              rig.waiter(4, 1).leave();
              rig.waiter(2, 2);
              Interception token = rig.network.drop(carrying(Token.class));
              first.leave();
              rig.pass(0.05);
              token.end();
            });
    recover(rig);
    assertThat(rig.client(2).holds()).isTrue();
    Client third = rig.waiter(3, 3);
    rig.replay(channel);
    rig.pass(1);

    assertThat(channel).anyMatch(carrying(Token.class));
    assertThat(third.holds()).isFalse();
  }

  @Test
  void anAcknowledgementFromAnEarlierEpochLosesNoToken() {
    PermitsRig rig = PermitsRig.serving(3);
    Client first = rig.holder(1, 1);
    rig.waiter(2, 1).leave();
    rig.waiter(2, 1).leave();
    List<Envelope> acks = rig.tap(any(Ack.class), () -> rig.pass(0.2));
    recover(rig);
    Client waiter = rig.waiter(2, 2);
    Interception token = rig.network.drop(carrying(Token.class));
    first.leave();
    rig.await(() -> token.caught() == 1, 0.01);
    token.end();
    rig.replay(acks);

    rig.await(waiter::holds, 0.4);
  }

  @Test
  void aTokenPassesOverATicketWithAnotherK() {
    PermitsRig rig = PermitsRig.serving(3);
    Client first = rig.holder(1, 1);
    Client second = rig.waiter(2, 2);
    // Node 2 has seen no token yet, so it queues this ticket, and node 1's objection is lost.
    rig.network.drop(carrying(OtherPermits.class));
    Client other = rig.client(3).ask(3, "job", 2);
    rig.pass(0.02);
    first.leave();
    rig.await(second::holds, 0.01);
    second.leave();
    rig.pass(0.1);

    assertThat(other.holds()).isFalse();
  }

  @Test
  void aTokenThatComesTwiceCountsOnce() {
    PermitsRig rig = PermitsRig.serving(3);
    Client first = rig.holder(1, 1);
    Client second = rig.waiter(2, 2);
    Client third = rig.waiter(3, 3);
    rig.replay(
        rig.tap(
            carrying(Token.class),
            () -> {
              first.leave();
              rig.await(second::holds, 0.1);
            }));
    rig.pass(1);

    assertThat(third.holds()).isFalse();
  }

  @Test
  void aTokenForACancelledRequestGoesOnToTheNext() {
    PermitsRig rig = PermitsRig.serving(3);
    Client first = rig.holder(1, 1);
    Client second = rig.waiter(2, 2);
    Client third = rig.waiter(3, 3);
    Interception token = rig.network.hold(carrying(Token.class).and(rig.to(2)));
    first.leave();
    rig.await(() -> token.caught() == 1, 0.01);
    second.leave();
    rig.pass(0.01);
    token.end();

    rig.await(third::holds, 0.01);
  }

  @Test
  void aGrantThatAgedOnItsWayStartsNoWork() {
    PermitsRig rig = PermitsRig.serving(3);
    Client late = rig.client(1);
    Interception answers = rig.network.hold(late.inbound());
    late.ask(1);
    rig.pass(0.05);
    late.process.pause();
    Client next = rig.waiter(2, 2);
    rig.await(next::holds, 1.1);
    answers.end();
    late.process.resume();
    rig.pass(0.5);

    assertThat(rig.heard())
        .filteredOn(heard -> heard.process().equals(late.process.id()))
        .noneMatch(heard -> heard.announcement() instanceof Deed.Holds);
  }

  @Test
  void aSlowClientStopsBeforeAFastNodeTakesItsPermitBack() {
    for (long seed = 0; seed < 5; seed++) {
      PermitsRig rig = PermitsRig.founded(1, seed);
      rig.node(1).setClockRate(1.01);
      rig.client(1).process.setClockRate(0.99);
      rig.pass(1);
      Client holder = rig.holder(1, 1);
      Client waiter = rig.waiter(2, 1);
      rig.network.isolate(holder.process.id());

      rig.await(waiter::holds, 1);
    }
  }

  private static void recover(PermitsRig rig) {
    rig.node(rig.leader()).input(Permits.RECOVER);
    rig.pass(0.05);
  }
}
