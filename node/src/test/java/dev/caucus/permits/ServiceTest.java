package dev.caucus.permits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.caucus.permits.Answer.Loss;
import dev.caucus.permits.Deed.Ending;
import dev.caucus.permits.PermitsRig.Client;
import dev.caucus.permits.Request.Drain;
import dev.caucus.permits.Request.Revoke;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5, 12})
  void aNewClusterIsReadyWithinATick(int nodes) {
    PermitsRig rig = PermitsRig.founded(nodes, 1);
    rig.pass(0.125);

    for (int node = 1; node <= nodes; node++) {
      assertThat(rig.standing(node).ready()).isTrue();
      assertThat(rig.standing(node).leader()).isEqualTo(rig.id(nodes));
      assertThat(rig.standing(node).voter()).isEqualTo(node > nodes - 5);
    }
  }

  @Test
  void aPausedNodesStandingAndListingExpireByTheClock() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.holder(1, 3);
    rig.node(3).pause();
    rig.pass(1);

    assertThat(rig.standing(3).leader()).isNull();
    assertThat(rig.standing(3).ready()).isFalse();
    assertThat(rig.listing(3).holders()).isEmpty();
  }

  @Test
  void waitersAreServedInTheOrderInWhichTheyAsked() {
    PermitsRig rig = PermitsRig.serving(5);
    Client holder = rig.holder(1, 3);
    List<Client> line =
        List.of(rig.waiter(2, 5), rig.waiter(3, 1), rig.waiter(4, 3), rig.waiter(5, 1));
    assertThat(rig.listing(1).waiters())
        .extracting(Listing.Waiter::owner)
        .containsExactly("client3", "client5");

    for (Client next : line) {
      holder.leave();
      // One hop between the nodes, and one at each end for the clients.
      rig.await(next::holds, 3 * 0.0019);
      holder = next;
    }
  }

  @Test
  void stuckHoldersKeepNobodyFromThePermitThatIsLeft() {
    PermitsRig rig = PermitsRig.serving(5);
    rig.client(1).ask(1, "pool", 3);
    rig.client(2).ask(2, "pool", 3);
    for (int node = 1; node <= 5; node++) {
      rig.client(3).ask(node, "pool", 3);
      rig.await(() -> rig.holders() == 3, 0.02);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void ofSimultaneousRequestsThatWillNotWaitExactlyKWin(int permits) {
    PermitsRig rig = PermitsRig.serving(5);
    for (int round = 0; round < 100; round++) {
      // Earlier rounds leave the tokens scattered, and every tenth lock is new.
      String lock = "cron" + round / 10;
      for (int node = 1; node <= 5; node++) {
        rig.client(node).tryAt(node, lock, permits);
      }
      rig.pass(0.03);

      assertThat(rig.holders()).isEqualTo(permits);
      assertThat(rig.clients().subList(0, 5))
          .filteredOn(client -> client.ending() == Ending.BUSY)
          .hasSize(5 - permits);
      rig.clients().forEach(Client::leave);
      rig.pass(0.01);
    }
  }

  @Test
  void aRequestThatWillNotWaitStillGetsAPermitThatIsOnItsWayToNobody() {
    PermitsRig rig = PermitsRig.serving(3);
    Client first = rig.holder(1, 1);
    Client second = rig.waiter(2, 2);
    var token = rig.network.hold(PermitsRig.carrying(Note.Token.class));
    first.leave();
    rig.await(() -> token.caught() == 1, 0.01);
    second.leave();
    Client third = rig.client(3).tryAt(3, "job", 1);
    rig.pass(0.05);
    token.end();

    rig.await(third::holds, 0.01);
  }

  @Test
  void aRequestThatWillNotWaitIsTurnedAwayByANodeWithoutAMajority() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.holder(1, 2);
    rig.sever(1, 2, 3);
    Client early = rig.client(2).tryAt(1, "job", 1);
    rig.await(() -> early.ending() == Ending.TURNED_AWAY, 1.2);

    Client late = rig.client(3).tryAt(1, "job", 1);
    rig.await(() -> late.ending() == Ending.TURNED_AWAY, 0.01);
  }

  @Test
  void anotherKIsRefusedAtAnyNodeWhileTheLockIsHeld() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.holder(1, 1);
    int recoveries = rig.recoveries();
    for (int node = 1; node <= 3; node++) {
      Client other = rig.client(2).ask(node, "job", 2);
      rig.await(() -> other.ending() == Ending.OTHER_PERMITS, 0.02);
    }
    rig.node(3).input("hand-over");
    rig.pass(0.1);
    Client other = rig.client(2).ask(2, "job", 3);
    rig.await(() -> other.ending() == Ending.OTHER_PERMITS, 0.02);
    rig.pass(1);

    assertThat(rig.recoveries()).isEqualTo(recoveries + 1);
  }

  @Test
  void kCanChangeOnceNobodyHolds() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.holder(1, 1).leave();
    rig.pass(0.01);
    int recoveries = rig.recoveries();
    for (int node = 1; node <= 3; node++) {
      rig.client(node).ask(node, "job", 2);
    }
    rig.await(() -> rig.holders() == 2, 0.2);
    rig.pass(2);

    assertThat(rig.recoveries()).isEqualTo(recoveries + 1);
    assertThat(rig.clients()).allMatch(client -> client.ending() == null);
  }

  @Test
  void ofTwoClientsThatDisagreeFromTheStartOneIsRefused() {
    for (long seed = 0; seed < 10; seed++) {
      PermitsRig rig = PermitsRig.serving(3, seed);
      List<Client> both = List.of(rig.client(1).ask(1, "job", 2), rig.client(2).ask(2, "job", 3));
      rig.pass(0.5);

      assertThat(both)
          .extracting(Client::holds, Client::ending)
          .containsExactlyInAnyOrder(tuple(true, null), tuple(false, Ending.OTHER_PERMITS));
    }
  }

  @Test
  void aRevokedPermitPassesOnOnlyAtItsDeadline() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.holder(1, 1);
    Client waiter = rig.waiter(2, 2);
    rig.node(1).input(new Revoke("job", Revoke.EVERY_SLOT));

    assertThat(rig.listing(1).holders()).singleElement().matches(Listing.Holder::leaving);
    assertThat(rig.await(waiter::holds, 1)).isGreaterThan(0.7);
    assertThat(rig.announced(LockLost.class))
        .extracting(LockLost::reason)
        .containsExactly(Loss.REVOKED);
  }

  @Test
  void aRevokedPermitPassesOnAtOnceWhenItIsReleasedAndOtherSlotsStay() {
    PermitsRig rig = PermitsRig.serving(1);
    Client first = rig.client(1).ask(1, "pool", 2);
    Client second = rig.client(2).ask(1, "pool", 2);
    rig.pass(0.01);
    Client waiter = rig.client(3).ask(1, "pool", 2);
    rig.node(1).input(new Revoke("pool", first.permit().slot()));
    first.leave();
    rig.await(waiter::holds, 0.01);
    rig.pass(2);

    assertThat(List.of(second, waiter)).allMatch(Client::holds);
  }

  @Test
  void aBrokenConnectionDropsWaitersAtOnceAndHoldersAtTheirDeadline() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.holder(1, 1);
    rig.waiter(2, 1);
    Client elsewhere = rig.waiter(3, 2);
    rig.node(1).input("disconnect");

    assertThat(rig.voter(1).waiterCount()).isZero();
    assertThat(rig.await(elsewhere::holds, 1)).isGreaterThan(0.7);
    assertThat(rig.events("lock-lost")).singleElement().asString().contains("connection ended");
  }

  @Test
  void aDrainedNodeHandsOverKeepsItsHoldersAndThenCanStopUnnoticed() {
    PermitsRig rig = PermitsRig.serving(3);
    Client holder = rig.holder(1, 3);
    Client waiter = rig.waiter(2, 3);
    rig.node(3).input(new Drain(true));
    Client newcomer = rig.client(3).ask(3, "other", 1);
    rig.pass(2);
    assertThat(rig.leader()).isEqualTo(2);
    assertThat(holder.holds()).isTrue();
    assertThat(List.of(waiter, newcomer)).allMatch(each -> each.ending() == Ending.TURNED_AWAY);

    holder.leave();
    rig.pass(0.05);
    rig.node(3).crash();
    for (int lock = 0; lock < 60; lock++) {
      rig.await(rig.client(4).ask(1, "lock" + lock, 1)::holds, 0.02);
      rig.pass(0.03);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aDrainCanBeUndone(int nodes) {
    PermitsRig rig = PermitsRig.serving(nodes);
    rig.node(nodes).input(new Drain(true));
    rig.pass(3);
    assertThat(rig.standing(nodes).ready()).isFalse();
    assertThat(rig.leader()).isPositive();

    rig.node(nodes).input(new Drain(false));
    rig.await(rig.client(1).ask(nodes)::holds, 0.2);
  }
}
