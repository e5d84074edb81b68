package dev.caucus.quorum;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.sim.Simulation;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuorumBullyTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 7, 12})
  void survivesRandomFaults(int nodes) {
    Setup setup = Rig.setup(new QuorumBully(), "complete:" + nodes, Map.of());
    for (long seed = 0; seed < 150; seed++) {
      assertThat(Simulation.of(setup).seed(seed).faults().build().run().outcome().problem())
          .as("seed %d", seed)
          .isNull();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 100})
  void foundersElectTheHighestWithinATick(int nodes) {
    Rig rig = Rig.unstarted(nodes, 1);
    rig.pass(0.125);

    assertThat(rig.sim.world().machines()).extracting(Machine::leader).containsOnly(rig.id(nodes));
  }

  @Test
  void foundersWaitAWhileForTheHighestAndThenGoOnWithoutIt() {
    Rig late = Rig.unstarted(3, 1);
    late.node(3).hold();
    late.pass(1.5);
    late.node(3).release();
    late.await(() -> late.leader() == 3, 0.2);

    Rig absent = Rig.unstarted(3, 1);
    absent.node(3).hold();
    absent.await(() -> absent.leader() == 2, 2.5);
  }

  @Test
  void theFiveHighestIdsVoteInALargeClusterWhateverTheirOrder() {
    Setup setup =
        Rig.setup(new QuorumBully(), "complete:70,0,9000000000000,3,50,8,41,12", Map.of());
    Rig rig = new Rig(Simulation.of(setup));
    rig.pass(1);

    assertThat(Voters.among(setup.nodes()).byRank())
        .extracting(NodeId::name)
        .containsExactly("12", "41", "50", "70", "9000000000000");
    assertThat(rig.node(0).machine().leader().name()).isEqualTo("9000000000000");
  }

  @Test
  void onlookersSendNothingAndHearThreeBeatsALease() {
    Rig rig = Rig.electing(100, 1);

    assertThat(rig.tap(rig.to(1).or(rig.from(1)), () -> rig.pass(9)))
        .hasSize(24)
        .allMatch(rig.from(100));
  }

  @Test
  void anOnlookerForgetsALeaderThatItNoLongerHears() {
    Rig rig = Rig.electing(12, 1);
    rig.network.isolate(rig.id(1));

    rig.await(() -> rig.node(1).machine().leader() == null, 1.5);
  }

  @Test
  void theHighestSurvivorTakesOverAndSaysHowLongThatTook() {
    for (long seed = 0; seed < 30; seed++) {
      Rig rig = Rig.electing(5, seed);
      rig.node(5).crash();

      assertThat(rig.await(() -> rig.leader() != 0, 2)).isBetween(0.85, 1.04);
      Elected elected = rig.announced(Elected.class).getLast();
      assertThat(elected.leader()).isEqualTo(rig.id(4));
      assertThat(elected.failoverNanos()).isBetween(1_000_000_000L, 1_040_000_000L);
      assertThat(elected.sentence()).contains("after it last heard leader 5");
      assertThat(rig.events("suspicion")).hasSize(4).allMatch(s -> s.contains("leader 5"));
    }
  }

  @Test
  void aHandOverTakesMessageTime() {
    Rig rig = Rig.electing(5, 1);
    rig.node(5).input("hand-over");

    rig.await(() -> rig.leader() == 4, 0.015);
  }

  @Test
  void theHighestNodeInACrashLoopUnseatsNobody() {
    Rig rig = Rig.electing(5, 1);
    rig.node(5).crash();
    rig.pass(2);
    long votes = rig.sim.messages().get("VOTE");
    for (int i = 1; i <= 20; i++) {
      rig.node(5).restart();
      rig.pass(0.1 * i);
      rig.node(5).crash();
      rig.pass(0.3);
    }

    assertThat(rig.leader()).isEqualTo(4);
    assertThat(rig.sim.messages()).containsEntry("VOTE", votes);
  }

  @Test
  void twoNodesThatCannotHearEachOtherDoNotTakeTurns() {
    Rig rig = Rig.electing(3, 1);
    rig.sever(3, 2);
    rig.pass(100);

    assertThat(rig.elections()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theRestSettleWhenANodeCanOnlySendOrOnlyReceive(boolean deaf) {
    for (int victim : List.of(4, 5)) {
      Rig rig = Rig.electing(5, 1);
      rig.network.drop(deaf ? rig.to(victim) : rig.from(victim));
      rig.pass(1.5);
      assertThat(rig.leader()).isEqualTo(9 - victim);

      rig.pass(20);
      assertThat(rig.elections()).isEqualTo(victim == 5 ? 2 : 1);
    }
  }

  @Test
  void aHighNodeWithoutAMajorityBlocksNobody() {
    Rig rig = Rig.electing(5, 1);
    rig.node(5).crash();
    rig.sever(4, 1, 2);

    rig.await(() -> rig.leader() == 3, 2);
  }

  @Test
  void everyNodeCanLeadAgainAfterItHasLostTheLead() {
    Rig rig = Rig.electing(3, 1);
    for (int round = 0; round < 6; round++) {
      int deposed = rig.leader();
      rig.network.isolate(rig.id(deposed));
      rig.pass(2);
      assertThat(rig.node(deposed).machine().leader()).isNull();
      assertThat(rig.leader()).isEqualTo(deposed == 3 ? 2 : 3);
      rig.network.heal();
      rig.pass(1);
    }
  }

  @Test
  void twoNodesHaveNoLeaderWithoutEachOther() {
    Rig rig = Rig.electing(2, 1);
    rig.node(1).crash();
    rig.pass(3);
    assertThat(rig.leader()).isZero();

    rig.node(1).restart();
    rig.await(() -> rig.leader() == 2, 1.5);
  }

  @Test
  void aNewClusterStartsAboveTheTermThatItsFoundersWereGiven() {
    Rig rig = foundedAbove(500);

    assertThat(rig.await(() -> rig.leader() != 0, 2)).isGreaterThan(1);
    assertThat(rig.announced(Elected.class).getFirst().term()).isBetween(501L, 506L);
  }

  @Test
  void aTermThatWouldNotFitInAFenceIsRefused() {
    Rig rig = foundedAbove(Promise.MAX_TERM);
    rig.pass(4);

    assertThat(rig.elections()).isZero();
    assertThat(rig.events("election")).hasSize(3).allMatch(s -> s.contains("would not fit"));
  }

  private static Rig foundedAbove(long term) {
    Rig rig = Rig.unstarted(3, 1);
    IntStream.rangeClosed(1, 3)
        .mapToObj(rig::node)
        .forEach(
            node -> {
              node.save(new Promise(term, false));
              node.crash(true);
              node.restart();
            });
    return rig;
  }

  @Test
  void theJudgeCatchesTwoLeadersWhenAClockIsFarTooSlow() {
    Rig rig = Rig.unstarted(3, 1);
    rig.node(3).setClockRate(0.7);
    rig.pass(3);
    rig.sever(3, 1, 2);
    rig.sim.runFor(Rig.leases(2));

    assertThat(rig.sim.failure()).get().asString().contains("Two leaders");
  }

  @Test
  void theJudgeCatchesAFallingTermWhenDisksAreRestoredFromABackup() {
    Rig rig = Rig.electing(1, 1);
    rig.node(1).save(new Promise(0, false));
    rig.node(1).crash(true);
    rig.node(1).restart();
    rig.sim.runFor(Rig.leases(2));

    assertThat(rig.sim.failure()).get().asString().contains("after term 1");
  }
}
