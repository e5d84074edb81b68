package dev.caucus.permits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Setup;
import dev.caucus.permits.Answer.Loss;
import dev.caucus.permits.Deed.Ending;
import dev.caucus.permits.PermitsRig.Client;
import dev.caucus.quorum.Rig;
import dev.caucus.sim.Interception;
import dev.caucus.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 7, 12})
  void survivesRandomFaults(int nodes) {
    for (int permits = 1; permits <= 3; permits++) {
      Setup setup = PermitsRig.setup(nodes, permits, 4);
      List<Object> mostHolders = new ArrayList<>();
      for (long seed = 0; seed < 40; seed++) {
        Outcome outcome =
            Simulation.of(setup).seed(100L * permits + seed).faults().build().run().outcome();
        assertThat(outcome.problem())
            .as("K = %d, seed %d", permits, 100L * permits + seed)
            .isNull();
        mostHolders.add(outcome.result().get("maxHolders"));
      }
      assertThat(mostHolders).contains((long) permits);
    }
  }

  @Test
  void aHolderKeepsItsPermitThroughTheLeadersFailover() {
    PermitsRig rig = PermitsRig.serving(5);
    Client holder = rig.holder(1, 1);
    long fence = holder.permit().fence();
    Client waiter = rig.waiter(2, 2);
    rig.node(5).crash();
    rig.pass(3);

    assertThat(rig.leader()).isEqualTo(4);
    assertThat(holder.permit().fence()).isEqualTo(fence);
    holder.leave();
    rig.await(waiter::holds, 0.01);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5})
  void theNextWaiterHoldsAboutALeaseAfterTheHoldersNodeDies(int node) {
    for (long seed = 0; seed < 15; seed++) {
      PermitsRig rig = PermitsRig.serving(5, seed);
      rig.holder(1, node);
      Client waiter = rig.waiter(2, 2);
      rig.node(node).crash();

      assertThat(rig.await(waiter::holds, 2)).isBetween(0.85, 1.06);
    }
  }

  @Test
  void aNodeThatHasGoneDeafLetsGoOfItsPermits() {
    PermitsRig rig = PermitsRig.serving(5);
    rig.holder(1, 1).leave();
    rig.network.cut(rig.ids(2, 3, 4, 5), rig.ids(1));
    Client waiter = rig.client(2).ask(2);

    rig.await(waiter::holds, 1.5);
    assertThat(rig.events("lease-lost")).singleElement().asString().startsWith("Node 1 ");
  }

  @Test
  void aPausedHolderFindsItsPermitGoneAndItsFenceOutdone() {
    PermitsRig rig = PermitsRig.serving(3);
    Client holder = rig.holder(1, 1);
    long fence = holder.permit().fence();
    Client waiter = rig.waiter(2, 2);
    holder.process.pause();
    rig.pass(2);
    holder.process.resume();
    rig.pass(0.001);

    assertThat(holder.ending()).isEqualTo(Ending.LOST);
    assertThat(waiter.permit().fence()).isGreaterThan(fence);
    assertThat(rig.announced(LockLost.class))
        .containsExactly(new LockLost("job", 0, fence, "client1", Loss.NOT_RENEWED));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void holdersThatAreToldNothingStopByTheirOwnClocks(int permits) {
    PermitsRig rig = PermitsRig.serving(3);
    List<Client> holders = rig.clients().subList(0, permits);
    List<Client> waiters = rig.clients().subList(permits, 2 * permits);
    holders.forEach(holder -> holder.ask(1, "pool", permits));
    rig.await(() -> rig.holders() == permits, 0.1);
    waiters.forEach(waiter -> waiter.ask(2, "pool", permits));
    holders.forEach(holder -> rig.network.drop(holder.inbound()));
    rig.sever(1, 2, 3);

    rig.await(() -> waiters.stream().anyMatch(Client::holds), 1.2);
    assertThat(holders).noneMatch(Client::holds);
    rig.await(() -> waiters.stream().allMatch(Client::holds), 0.01);
  }

  @Test
  void whatANodeSendsAfterItsDiskHasStalledCountsForNothing() {
    PermitsRig rig = PermitsRig.serving(3);
    Client first = rig.holder(1, 2);
    Client second = rig.waiter(2, 1);
    Client third = rig.waiter(3, 3);
    rig.node(2).setSaveDuration(Rig.leases(3));
    rig.node(3).input("hand-over");
    rig.await(rig.node(2)::isSaving, 0.01);
    // The token that this sets free waits behind the save, as does the heir's call for votes.
    first.leave();
    rig.await(() -> rig.holders() == 1, 2);
    Client successor = second.holds() ? second : third;
    rig.await(() -> !rig.node(2).isSaving(), 3);
    rig.pass(2);

    assertThat(rig.clients()).filteredOn(Client::holds).hasSize(1);
    assertThat(successor.holds()).isTrue();
    assertThat(rig.leader()).isEqualTo(3);
  }

  @Test
  void clocksThatAreMinutesApartAndDriftApartCostNoPermit() {
    PermitsRig rig = PermitsRig.founded(3, 1);
    rig.node(1).setClockRate(0.99);
    rig.node(3).setClockRate(1.01);
    rig.pass(1);
    Client holder = rig.holder(1, 1);
    Client waiter = rig.waiter(2, 3);
    rig.pass(30);

    assertThat(Math.abs(rig.node(3).nowNanos() - rig.node(1).nowNanos()))
        .isGreaterThan(Duration.ofMinutes(3).toNanos());
    assertThat(List.of(holder.holds(), waiter.holds())).containsExactly(true, false);
  }

  @Test
  void aNodeThatRestartsWithinALeaseInheritsNoPermit() {
    PermitsRig rig = PermitsRig.serving(1);
    long fence = rig.holder(1, 1).permit().fence();
    rig.bounce(1);
    Client successor = rig.client(2).ask(1);

    assertThat(rig.await(successor::holds, 1.3)).isGreaterThan(1);
    assertThat(successor.permit().fence()).isGreaterThan(fence);
  }

  @Test
  void underEverySplitOfFiveNodesOnlyTheMajorityHolds() {
    for (int side = 1; side < 16; side++) {
      PermitsRig rig = PermitsRig.serving(5, side);
      List<List<NodeId>> sides = List.of(new ArrayList<>(), new ArrayList<>());
      for (int node = 1; node <= 5; node++) {
        rig.client(node).ask(node, "pool", 2);
        sides.get((side >> (node - 1)) & 1).add(rig.id(node));
      }
      rig.pass(0.1);
      rig.network.partition(sides);
      rig.pass(2.5);

      assertThat(rig.holders()).isEqualTo(2);
      for (List<NodeId> each : sides) {
        each.forEach(
            node -> assertThat(rig.standing((int) node.id()).ready()).isEqualTo(each.size() > 2));
      }
    }
  }

  @Test
  void aRequestThatIsAbandonedAtAnyStepLeaksNoPermit() {
    for (int steps = 0; steps < 40; steps++) {
      PermitsRig rig = PermitsRig.serving(3);
      rig.client(1).ask(1, "pool", 2);
      rig.client(2).ask(2, "pool", 2);
      for (int step = 0; step < steps; step++) {
        rig.sim.step();
      }
      rig.client(1).leave();
      rig.node(2).input("disconnect");
      rig.client(2).process.crash();
      rig.client(3).ask(3, "pool", 2);
      rig.client(4).ask(1, "pool", 2);

      rig.await(() -> rig.client(3).holds() && rig.client(4).holds(), 1.1);
    }
  }

  @Test
  void aHolderWhoseNodeWasCutOffBrieflyReleasesAsUsual() {
    PermitsRig rig = PermitsRig.serving(3);
    Client holder = rig.holder(1, 1);
    Client second = rig.waiter(2, 2);
    Client third = rig.waiter(3, 3);
    rig.sever(1, 2, 3);
    rig.pass(0.45);
    rig.network.heal();
    rig.pass(2);
    assertThat(holder.holds()).isTrue();

    holder.leave();
    rig.pass(1);
    assertThat(List.of(second.holds(), third.holds())).containsExactly(true, false);
  }

  @Test
  void theGrantsOfAnIsolatedLeaderCountForNothingAfterTheHeal() {
    PermitsRig rig = PermitsRig.serving(3);
    Client first = rig.holder(1, 3);
    Client second = rig.waiter(2, 1);
    Client third = rig.waiter(3, 2);
    Interception old = rig.network.hold(rig.from(3).and(envelope -> !envelope.to().isHelper()));
    first.leave();
    rig.pass(3);
    old.end();
    rig.pass(2);

    assertThat(List.of(second.holds(), third.holds())).containsOnlyOnce(true);
  }

  @Test
  void fencesRiseAfterANodeComesBackBlankAndLeads() {
    PermitsRig rig = PermitsRig.serving(3);
    for (int i = 0; i < 5; i++) {
      rig.node(rig.leader()).input("hand-over");
      rig.pass(0.3);
    }
    long fence = rig.holder(1, 3).permit().fence();
    rig.wipe(3);
    rig.pass(0.5);
    assertThat(rig.standing(3).relearning()).isTrue();
    rig.pass(2);
    rig.node(2).input("hand-over");
    rig.pass(0.3);

    assertThat(rig.leader()).isEqualTo(3);
    assertThat(rig.holder(2, 3).permit().fence()).isGreaterThan(fence);
  }

  @Test
  void everyNodeThatReachesAMajorityServesOnANetworkThatStaysDamaged() {
    for (long seed = 0; seed < 40; seed++) {
      PermitsRig rig = PermitsRig.serving(5, seed);
      List<Integer> connected = damage(rig, new SplittableRandom(seed));
      rig.pass(3);
      int recoveries = rig.recoveries();
      for (int node : connected) {
        rig.client(node).ask(node);
      }
      for (int served = 0; served < connected.size(); served++) {
        rig.await(() -> rig.holders() == 1, 0.3);
        rig.clients().stream().filter(Client::holds).forEach(Client::leave);
      }
      assertThat(rig.recoveries()).isEqualTo(recoveries);
    }
  }

  /** Cuts links in one direction, and gives the nodes that still reach a majority both ways. */
  private static List<Integer> damage(PermitsRig rig, SplittableRandom random) {
    int[] reach = new int[6];
    for (int a = 1; a <= 5; a++) {
      for (int b = 1; b < a; b++) {
        switch (random.nextInt(4)) {
          case 0 -> rig.network.cut(rig.id(a), rig.id(b));
          case 1 -> rig.network.cut(rig.id(b), rig.id(a));
          default -> {
            reach[a]++;
            reach[b]++;
          }
        }
      }
    }
    return List.of(1, 2, 3, 4, 5).stream().filter(node -> reach[node] >= 2).toList();
  }

  @Test
  void faultsOutsideTheLeadersMajorityDisturbNobodyInIt() {
    PermitsRig rig = PermitsRig.serving(5);
    rig.node(5).input("hand-over");
    rig.pass(0.5);
    Client holder = rig.holder(1, 2);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 100; i++) {
      int victim = random.nextBoolean() ? 1 : 5;
      switch (random.nextInt(6)) {
        case 0 -> rig.node(victim).crash();
        case 1 -> rig.node(victim).pause();
        case 2 -> rig.network.cut(rig.id(victim), rig.id(random.nextInt(2, 5)));
        case 3 -> rig.network.cut(rig.id(random.nextInt(2, 5)), rig.id(victim));
        case 4 -> rig.network.heal();
        default -> {
          rig.node(victim).resume();
          rig.node(victim).restart();
        }
      }
      rig.pass(random.nextDouble());
    }

    assertThat(holder.holds()).isTrue();
    assertThat(rig.elections()).isEqualTo(2);
  }

  @Test
  void theJudgeCatchesAHolderTooManyWhenAClientsClockIsFarTooSlow() {
    PermitsRig rig = PermitsRig.founded(3, 1);
    rig.client(1).process.setClockRate(0.7);
    rig.pass(1);
    Client holder = rig.holder(1, 1);
    rig.waiter(2, 2);
    holder.process.crash();
    rig.sim.runFor(Rig.leases(2));

    assertThat(rig.sim.failure()).get().asString().contains("A holder too many");
  }

  @Test
  void theJudgeAcquitsAWakingNodeWhoseReignHasRunOutUnnoticed() {
    PermitsRig rig = PermitsRig.serving(3);
    rig.node(3).pause();
    // With no connection to end, this is a step that never reaches the elector.
    rig.node(3).input("disconnect");
    rig.await(() -> rig.leader() == 2, 2);
    rig.node(3).resume();
    rig.pass(1);

    assertThat(rig.leader()).isEqualTo(2);
  }

  @Test
  void theJudgeCatchesAWaiterBesideATokenThatNeverArrives() {
    Rig rig = new Rig(Simulation.of(PermitsRig.setup(3, 1, 4)));
    rig.network.drop(PermitsRig.carrying(Note.Token.class).and(envelope -> rig.now() > 4.5));

    assertThat(rig.sim.run().outcome().problem()).contains("beside an idle permit");
  }
}
