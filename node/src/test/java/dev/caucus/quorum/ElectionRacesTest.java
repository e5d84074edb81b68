package dev.caucus.quorum;

import static dev.caucus.quorum.Rig.any;
import static dev.caucus.quorum.Rig.leases;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.quorum.ElectionMessage.Beat;
import dev.caucus.quorum.ElectionMessage.Grant;
import dev.caucus.quorum.ElectionMessage.Probe;
import dev.caucus.quorum.ElectionMessage.Probed;
import dev.caucus.quorum.ElectionMessage.Release;
import dev.caucus.quorum.ElectionMessage.Vote;
import dev.caucus.sim.Envelope;
import dev.caucus.sim.Interception;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Races too narrow for random faults to find. Each fails if the rule that it names is broken. */
class ElectionRacesTest {
  @ParameterizedTest
  @ValueSource(strings = {"stays up", "restarts", "loses its disk"})
  void aVoterBoundToACandidateDoesNotRenewTheLeader(String voter) {
    Rig rig = Rig.electing(5, 1);
    rig.network.drop(any(Probe.class));
    rig.sever(5, 1, 2);
    rig.pass(1.3);
    rig.sever(5, 3);
    rig.pass(0.5);
    rig.network.delay(any(Vote.class).and(rig.to(3)), leases(0.6));
    rig.node(1).input("campaign");
    rig.pass(0.03);
    if (voter.equals("restarts")) {
      rig.bounce(2);
    } else if (voter.equals("loses its disk")) {
      rig.wipe(2);
    }
    rig.network.heal();
    // A stray release frees it no more than a restart does.
    rig.network.inject(rig.id(4), rig.id(2), new Release(new Claim(1, 0), null, 0));
    rig.sever(5, 1, 3);
    rig.pass(1);

    assertThat(rig.leader()).isEqualTo(1);
  }

  @Test
  void aVoterBoundToTheLeaderRefusesACandidate() {
    Rig rig = Rig.electing(3, 1);
    rig.sever(3, 1);
    rig.pass(1.2);
    rig.node(1).input("campaign");
    rig.pass(2);

    assertThat(rig.leader()).isEqualTo(3);
    assertThat(rig.events("resignation")).singleElement().asString().contains("gives up");
  }

  @Test
  void aCandidateThatMissedElectionsCannotWinWithALowTerm() {
    Rig rig = Rig.electing(3, 1);
    rig.sever(1, 2, 3);
    rig.pass(0.4);
    for (int i = 0; i < 4; i++) {
      rig.node(rig.leader()).input("hand-over");
      rig.pass(0.4);
    }
    rig.network.drop(any(Probe.class));
    rig.node(3).crash();
    rig.pass(1.2);
    rig.network.heal();
    rig.node(1).input("campaign");
    rig.pass(1);

    assertThat(rig.elections()).isEqualTo(5);
  }

  @Test
  void anOldReleaseDoesNotFreeVotersFromTheSameNodesLaterClaim() {
    Rig rig = Rig.electing(3, 1);
    List<Envelope> releases =
        rig.tap(
            any(Release.class),
            () -> {
              rig.node(3).input("hand-over");
              rig.pass(0.2);
            });
    rig.node(2).input("hand-over");
    rig.pass(0.2);
    rig.network.drop(rig.from(3).or(rig.to(3)));
    rig.replay(releases);
    rig.pass(0.5);

    assertThat(rig.leader()).isEqualTo(3);
    rig.await(() -> rig.leader() == 2, 1);
  }

  @Test
  void aLeaseCountsFromTheBeatAndNotFromItsSlowAnswer() {
    Rig rig = Rig.electing(3, 1);
    rig.network.delay(any(Grant.class).and(rig.to(3)), leases(0.5));
    rig.pass(1);
    rig.network.cut(rig.ids(3), rig.ids(1, 2));

    rig.await(() -> rig.leader() == 2, 2);
  }

  @Test
  void aSlowLeaderStopsBeforeFastVotersAreFree() {
    Rig rig = Rig.unstarted(3, 1);
    rig.node(1).setClockRate(1.01);
    rig.node(2).setClockRate(1.01);
    rig.node(3).setClockRate(0.99);
    rig.network.drop(any(Probe.class).and(envelope -> rig.now() > 1));
    rig.pass(2);
    rig.sever(3, 1, 2);

    while (rig.leader() != 2 && rig.now() < 4) {
      rig.node(2).input("campaign");
      rig.pass(0.001);
    }
    assertThat(rig.leader()).isEqualTo(2);
  }

  @Test
  void restartedVotersWaitOutTheGrantsThatTheyForgot() {
    Rig rig = Rig.electing(3, 1);
    rig.sever(3, 1, 2);
    rig.bounce(1);
    rig.bounce(2);

    assertThat(rig.await(() -> rig.leader() == 2, 2)).isGreaterThan(1);
  }

  @Test
  void lateGrantsDoNotReviveALapsedReign() {
    Rig rig = Rig.electing(3, 1);
    rig.network.drop(any(Probe.class));
    Interception grants = rig.network.hold(any(Grant.class).and(rig.to(3)));
    rig.pass(0.7);
    rig.node(3).pause();
    grants.end();
    rig.pass(0.4);
    rig.node(3).resume();
    rig.pass(0.1);

    assertThat(rig.leader()).isZero();
  }

  @Test
  void aLeaderThatWakesAfterItsLeaseSendsNoBeat() {
    Rig rig = Rig.electing(3, 1);
    rig.network.drop(rig.to(3));
    rig.node(3).pause();
    rig.pass(1.2);
    rig.node(3).resume();

    assertThat(rig.tap(rig.from(3), () -> rig.pass(0.2))).noneMatch(any(Beat.class));
  }

  @Test
  void aVoterThatIsBoundCannotStand() {
    Rig rig = Rig.electing(3, 1);
    long votes = rig.sim.messages().get("VOTE");
    rig.node(2).input("campaign");

    assertThat(rig.sim.messages()).containsEntry("VOTE", votes);
  }

  @Test
  void rivalsNeverStandInTheSameTerm() {
    Rig rig = Rig.electing(3, 1);
    rig.network.drop(any(Probe.class));
    rig.node(3).crash();
    rig.pass(1.1);
    List<Envelope> votes =
        rig.tap(
            any(Vote.class).and(envelope -> envelope.to().equals(rig.id(3))),
            () -> {
              rig.node(1).input("campaign");
              rig.node(2).input("campaign");
              rig.pass(0.01);
            });

    assertThat(votes)
        .map(vote -> ((Vote) vote.message()).claim().term())
        .hasSize(2)
        .doesNotHaveDuplicates();
  }

  @Test
  void aVoterVotesOnlyOnceInATerm() {
    Rig rig = Rig.electing(3, 1);
    long term = rig.announced(Elected.class).getFirst().term();
    rig.network.drop(any(Probe.class));
    rig.node(3).crash();
    rig.pass(1.1);
    Interception grants = rig.network.drop(any(Grant.class));

    rig.network.inject(rig.id(3), rig.id(1), new Vote(new Claim(term, 0), 0, null));
    rig.pass(0.01);
    assertThat(grants.caught()).isZero();
    rig.network.inject(rig.id(3), rig.id(1), new Vote(new Claim(term + 1, 0), 0, null));
    rig.pass(0.01);
    assertThat(grants.caught()).isOne();
  }

  @Test
  void grantsForAnEarlierClaimDoNotCountForTheNext() {
    Rig rig = Rig.electing(3, 1);
    List<Envelope> grants = rig.tap(any(Grant.class), () -> rig.pass(0.2));
    rig.network.drop(rig.to(3));
    rig.node(3).input("hand-over");
    rig.pass(0.05);
    rig.node(3).input("campaign");
    rig.replay(grants);
    rig.pass(0.1);

    assertThat(rig.leader()).isEqualTo(2);
  }

  @Test
  void onlyTheFirstBootOfAFounderSkipsTheWait() {
    Rig rig = Rig.unstarted(3, 1);
    // Node 1 backs the first leader by renewals alone, so no vote overwrites its founding state.
    rig.node(1).save(new Promise(0, true));
    rig.network.drop(any(Vote.class).and(rig.from(3)).and(rig.to(1)));
    rig.pass(1);
    rig.sever(3, 2);
    rig.pass(1.2);
    rig.sever(3, 1);
    rig.bounce(1);
    rig.node(2).input("campaign");
    rig.pass(0.5);

    assertThat(rig.leader()).isEqualTo(3);
  }

  @Test
  void aWipedVoterLearnsNothingFromAnswersToAnEarlierBoot() {
    Rig rig = Rig.electing(3, 1);
    rig.wipe(1);
    List<Envelope> answers = rig.tap(any(Probed.class).and(rig.to(1)), () -> rig.pass(1.2));
    rig.wipe(1);
    rig.replay(answers);
    rig.pass(0.5);

    assertThat(rig.events("relearned")).hasSize(1);
  }

  @Test
  void aVoterIsBoundWhileItSavesItsVote() {
    Rig rig = Rig.electing(3, 1);
    rig.network.drop(any(Probe.class));
    rig.node(3).crash();
    rig.node(3).restart();
    rig.pass(1.5);
    rig.sever(2, 3);
    rig.node(1).setSaveDuration(leases(0.2));
    rig.node(2).input("campaign");
    rig.pass(0.05);
    assertThat(rig.node(1).isSaving()).isTrue();
    rig.node(3).input("campaign");
    rig.pass(0.6);

    assertThat(rig.leader()).isEqualTo(2);
    assertThat(rig.elections()).isEqualTo(2);
  }

  @Test
  void aVoteThatWasNeverSavedElectsNobody() {
    Rig rig = Rig.electing(3, 1);
    rig.node(1).setSaveDuration(leases(0.2));
    rig.node(3).crash();
    rig.await(() -> rig.node(1).isSaving(), 2);
    rig.pass(0.1);
    rig.node(1).crash(false);
    rig.pass(2);

    assertThat(rig.elections()).isEqualTo(1);
    rig.node(1).restart();
    rig.finish();
  }

  @Test
  void votersWithSlowDisksStillElect() {
    Rig rig = Rig.electing(3, 1);
    rig.node(1).setSaveDuration(leases(0.3));
    rig.node(2).setSaveDuration(leases(0.3));
    rig.node(3).crash();

    rig.await(() -> rig.leader() == 2, 2);
  }

  @Test
  void termsRiseAcrossARestartOfEveryNode() {
    Rig rig = Rig.electing(3, 1);
    for (int node = 1; node <= 3; node++) {
      rig.bounce(node);
    }

    rig.await(() -> rig.elections() == 2, 2);
  }

  @Test
  void aWipedVoterDoesNotVoteUntilItHasHeardEveryTermInUse() {
    Rig rig = Rig.electing(3, 1);
    rig.sever(1, 2, 3);
    rig.pass(0.4);
    for (int i = 0; i < 4; i++) {
      rig.node(rig.leader()).input("hand-over");
      rig.pass(0.2);
    }
    rig.node(3).crash();
    rig.wipe(2);
    rig.network.heal();
    rig.pass(2);
    rig.node(1).input("campaign");
    rig.pass(2);
    assertThat(rig.leader()).isZero();
    assertThat(rig.events("relearned")).isEmpty();

    rig.node(3).restart();
    rig.await(() -> !rig.events("relearned").isEmpty(), 2);
    rig.node(3).crash();
    // The last term is now nowhere but in what node 2 has saved.
    rig.bounce(1);
    rig.bounce(2);
    rig.finish();
  }

  @Test
  void wipedVotersCannotVouchForEachOther() {
    Rig rig = Rig.electing(3, 1);
    rig.wipe(2);
    rig.wipe(3);
    rig.pass(4);

    assertThat(rig.events("relearned")).isEmpty();
  }

  @Test
  void aWipedVoterWaitsForTheCampaignsThatItMayHaveBacked() {
    Rig rig = Rig.electing(3, 1);
    rig.wipe(1);

    assertThat(rig.await(() -> !rig.events("relearned").isEmpty(), 2)).isGreaterThanOrEqualTo(1);
  }

  @Test
  void theMessagesOfAnIsolatedLeaderCountForNothingAfterTheHeal() {
    Rig rig = Rig.electing(5, 1);
    Interception old = rig.network.hold(rig.from(5).or(rig.to(5)));
    rig.pass(3);
    old.end();
    rig.pass(2);

    assertThat(rig.leader()).isEqualTo(4);
    assertThat(rig.elections()).isEqualTo(2);
  }

  @Test
  void aRestartedLeaderInheritsNothingFromItsLastBoot() {
    Rig rig = Rig.electing(3, 1);
    List<Envelope> answers = rig.tap(any(Grant.class).or(any(Beat.class)), () -> rig.pass(0.2));
    rig.bounce(3);
    rig.replay(answers);
    rig.pass(0.5);

    assertThat(rig.leader()).isZero();
    rig.finish();
  }
}
