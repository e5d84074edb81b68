package dev.caucus.permits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.permits.Answer.Granted;
import dev.caucus.permits.Answer.Loss;
import dev.caucus.permits.Answer.Lost;
import dev.caucus.permits.Answer.Refusal;
import dev.caucus.permits.Answer.Refused;
import dev.caucus.permits.Answer.Renewed;
import dev.caucus.permits.PermitMessage.Install;
import dev.caucus.permits.PermitMessage.Report;
import dev.caucus.permits.Request.Acquire;
import dev.caucus.permits.Request.Drain;
import dev.caucus.permits.Request.Release;
import dev.caucus.permits.Request.Renew;
import dev.caucus.quorum.Elected;
import dev.caucus.quorum.Rig;
import dev.caucus.sim.Envelope;
import dev.caucus.sim.Simulation;
import dev.caucus.wire.RecordCodec;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives voters as a daemon does, with requests as inputs and answers as announcements. */
class SessionsTest {
  private static final long SESSION = 7;
  private static final int LOCKS_IN_SEVERAL_PARTS = 3_000;

  private Rig rig;

  private void start(int nodes) {
    // The invariants read every lock after every step, which is too slow for 100,000 of them.
    rig = new Rig(Simulation.of(PermitsRig.setup(nodes, 1, 0)).invariants(List.of()));
    rig.pass(2.5);
  }

  private void acquire(int node, long handle, String lock, int permits) {
    rig.node(node).input(new Acquire(SESSION, handle, lock, permits, 0, false, "test"));
  }

  private void release(int node, long handle) {
    rig.node(node).input(new Release(SESSION, handle));
  }

  private void passRenewing(double leases, int... nodes) {
    for (double end = rig.now() + leases; rig.now() < end; rig.pass(0.05)) {
      IntStream.of(nodes).forEach(node -> rig.node(node).input(new Renew(SESSION, 0)));
    }
  }

  private PermitsVoter voter(int node) {
    return rig.node(node).machine(PermitsVoter.class);
  }

  private Refused lastRefusal() {
    return rig.announced(Refused.class).getLast();
  }

  @Test
  void anUncontendedCycleNeedsNoMessage() {
    start(5);
    acquire(1, 0, "job", 1);
    rig.pass(0.02);
    release(1, 0);
    var before = rig.sim.messages();
    for (int handle = 1; handle <= 100; handle++) {
      acquire(1, handle, "job", 1);
      release(1, handle);
    }

    assertThat(rig.sim.messages()).isEqualTo(before);
    assertThat(rig.announced(Granted.class)).hasSize(101).map(Granted::fence).isSorted();
  }

  @Test
  void aWaiterIsToldWhenItsNodeLosesTheMajorityAndAHolderWhy() {
    start(3);
    acquire(1, 1, "job", 1);
    acquire(1, 2, "job", 1);
    passRenewing(0.5, 1);
    assertThat(rig.announced(Renewed.class)).allMatch(Renewed::serving);
    rig.sever(1, 2, 3);
    passRenewing(1.1, 1);

    assertThat(rig.announced(Renewed.class).getLast()).isEqualTo(new Renewed(SESSION, 0, 0, false));
    assertThat(rig.announced(Lost.class)).map(Lost::reason).containsExactly(Loss.NO_MAJORITY);

    rig.network.heal();
    passRenewing(0.5, 1);
    assertThat(rig.announced(Granted.class)).map(Granted::handle).containsExactly(1L, 2L);
  }

  @Test
  void aWaiterThatFallsSilentIsDropped() {
    start(3);
    acquire(1, 1, "job", 1);
    rig.pass(0.02);
    acquire(2, 1, "job", 1);
    passRenewing(1.2, 1);

    assertThat(lastRefusal().reason()).isEqualTo(Refusal.SILENT);
    assertThat(voter(2).waiterCount()).isZero();
  }

  @Test
  void aNodeThatWakesAfterItsLeaseGrantsNothingFromItsIdleTokens() {
    start(3);
    acquire(1, 1, "job", 1);
    rig.pass(0.02);
    release(1, 1);
    rig.node(1).pause();
    acquire(1, 2, "job", 1);
    rig.pass(2);
    rig.sever(1, 2, 3);
    rig.node(1).resume();
    rig.pass(0.1);

    assertThat(rig.announced(Granted.class)).map(Granted::handle).containsExactly(1L);
  }

  @Test
  void aRenewalThatTheNodeReadsAfterTheDeadlineRevivesNothing() {
    start(1);
    acquire(1, 1, "job", 1);
    rig.pass(0.7);
    rig.node(1).pause();
    rig.node(1).input(new Renew(SESSION, 0));
    rig.pass(0.4);
    rig.node(1).resume();
    rig.pass(0.01);

    assertThat(rig.announced(Lost.class)).map(Lost::reason).containsExactly(Loss.NOT_RENEWED);
  }

  @Test
  void anOnlookerNamesTheVoters() {
    start(8);
    acquire(1, 1, "job", 1);

    assertThat(lastRefusal().reason()).isEqualTo(Refusal.NOT_A_VOTER);
    assertThat(lastRefusal().sentence()).contains("4, 5, 6, 7, 8");
  }

  @Test
  void requestsThatCanNeverBeServedAreRefusedWithTheCause() {
    start(1);
    acquire(1, 1, "é".repeat(128), 1024);
    acquire(1, 1, "job", 1);
    acquire(1, 2, "é".repeat(128) + "x", 1);
    acquire(1, 3, "", 1);
    acquire(1, 4, "half\ud800", 1);
    acquire(1, 5, "job", 0);
    acquire(1, 6, "job", 1025);
    rig.node(1).input(new Acquire(SESSION, 7, "job", 1, 0, false, "x".repeat(1025)));

    assertThat(rig.announced(Granted.class)).hasSize(1);
    List<String> causes =
        List.of("handle", "256 bytes", "no name", "Unicode", "0 permits", "1 to 1,024", "owner");
    assertThat(rig.announced(Refused.class))
        .allMatch(refused -> refused.reason() == Refusal.INVALID)
        .zipSatisfy(causes, (refused, cause) -> assertThat(refused.sentence()).contains(cause));
  }

  @Test
  void aHundredThousandLocksAndTenThousandWaitersOutliveAFailoverAndLeaveNothingBehind() {
    start(3);
    for (int lock = 0; lock < Limits.LOCKS_IN_USE; lock++) {
      acquire(1, lock, "lock" + lock, 1);
      if (lock % 5_000 == 4_999) {
        passRenewing(0.05, 1);
      }
    }
    acquire(1, -1, "one more", 1);
    assertThat(lastRefusal().sentence()).contains("100,000 locks in use");
    for (int lock = 0; lock <= Limits.WAITERS; lock++) {
      acquire(2, lock, "lock" + lock, 1);
    }
    assertThat(lastRefusal().sentence()).contains("10,000 waiters");

    rig.node(3).crash();
    passRenewing(2.5, 1, 2);
    assertThat(voter(1).holderCount()).isEqualTo(Limits.LOCKS_IN_USE);
    assertThat(voter(2).waiterCount()).isEqualTo(Limits.WAITERS);

    IntStream.range(0, Limits.LOCKS_IN_USE).forEach(lock -> release(1, lock));
    passRenewing(0.5, 2);
    assertThat(voter(2).holderCount()).isEqualTo(Limits.WAITERS);
    assertThat(voter(1).exchange.locks().all()).isEmpty();
    assertThat(rig.events("lease-lost")).isEmpty();
    assertThat(rig.events("recovery").getLast()).contains("no longer in use");
  }

  @Test
  void namesThatComeAndGoAreForgotten() {
    start(3);
    for (int batch = 0; batch < 100; batch++) {
      int first = batch * 1_000;
      IntStream.range(first, first + 1_000).forEach(lock -> acquire(1, lock, "lock" + lock, 1024));
      rig.await(() -> voter(1).holderCount() == 1_000, 0.1);
      IntStream.range(first, first + 1_000).forEach(lock -> release(1, lock));
      rig.pass(0.03);
      for (int node = 1; node <= 3; node++) {
        assertThat(voter(node).exchange.locks().all().size()).isLessThan(20_000);
      }
    }
  }

  @Test
  void noMessageOfALargeRecoveryComesNearAMebibyte() {
    start(2);
    IntStream.range(0, 6_000).forEach(lock -> acquire(1, lock, "%256d".formatted(lock), 1));
    List<Envelope> sent =
        rig.tap(
            any -> true,
            () -> {
              passRenewing(0.3, 1);
              rig.node(2).input(Permits.RECOVER);
              passRenewing(0.3, 1);
            });

    RecordCodec codec = new RecordCodec(PermitMessage.class, rig.sim.setup().processes());
    assertThat(sent).allMatch(envelope -> codec.encode(envelope.message()).size() < 200_000);
    assertThat(voter(1).standing(rig.node(1).nowNanos()).ready()).isTrue();
  }

  @Test
  void aViewWhoseLastPartComesFirstIsNotInstalled() {
    start(2);
    IntStream.range(0, LOCKS_IN_SEVERAL_PARTS).forEach(lock -> acquire(1, lock, "lock" + lock, 1));
    passRenewing(0.2, 1);
    rig.network.drop(Rig.any(Install.class).and(rig.to(1)));
    Install first =
        (Install)
            rig.tap(
                    Rig.any(Install.class),
                    () -> {
                      rig.node(2).input(Permits.RECOVER);
                      passRenewing(0.1, 1);
                    })
                .getFirst()
                .message();
    rig.network.inject(
        rig.id(2), rig.id(1), new Install(first.epoch(), first.tenures(), 2, true, List.of()));
    passRenewing(0.1, 1);

    assertThat(voter(1).exchange.isRunning()).isFalse();
  }

  @Test
  void aPartOfAReportThatComesTwiceDoesNotStandInForTheNext() {
    List<Envelope> firstPart = recoverWithoutTheSecondPartOfAReport();
    rig.replay(firstPart);
    passRenewing(0.5, 1);

    assertThat(voter(3).exchange.isRunning()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aNodeWhoseTenureEndsHalfwayThroughItsReportIsLeftOutOfTheView(boolean crashes) {
    recoverWithoutTheSecondPartOfAReport();
    int recoveries = rig.events("recovery").size();
    if (crashes) {
      rig.node(1).crash();
    } else {
      IntStream.range(0, LOCKS_IN_SEVERAL_PARTS).forEach(lock -> release(1, lock));
      rig.node(1).input(new Drain(true));
    }
    rig.await(() -> rig.events("recovery").size() > recoveries, 1.2);

    assertThat(rig.events("recovery").getLast()).endsWith("now serving: 2, 3.");
  }

  /** Gives the first part, which does arrive. */
  private List<Envelope> recoverWithoutTheSecondPartOfAReport() {
    start(3);
    IntStream.range(0, LOCKS_IN_SEVERAL_PARTS).forEach(lock -> acquire(1, lock, "lock" + lock, 1));
    passRenewing(0.2, 1);
    rig.network.drop(
        envelope ->
            Rig.opened(envelope) instanceof Report report
                && report.part() == 1
                && !report.held().isEmpty());
    rig.node(3).input(Permits.RECOVER);
    return rig.tap(Rig.any(Report.class).and(rig.from(1)), () -> passRenewing(0.05, 1));
  }

  @Test
  void theLossOfManyPermitsIsLoggedInBriefButEachIsAnswered() {
    start(1);
    IntStream.range(0, 150).forEach(lock -> acquire(1, lock, "lock" + lock, 1));
    rig.pass(1.1);

    assertThat(rig.announced(Lost.class)).hasSize(150);
    assertThat(rig.events("lock-lost")).hasSize(101).last().asString().startsWith("50 more");
  }

  @Test
  void aCounterThatRunsOutBringsANewEpochAndFencesStillRise() {
    start(2);
    sendTheTokenOnWithItsCounterAt(Fences.MAX_COUNTER - 1);
    release(2, 1);
    assertThat(voter(2).holderCount()).isZero();
    passRenewing(0.2, 2);

    assertThat(rig.announced(Granted.class)).hasSize(3).map(Granted::fence).isSorted();
    assertThat(rig.events("recovery").getLast()).contains("counter");
  }

  @Test
  void theCounterOfATokenThatIsHeldThroughARecoveryStartsAgain() {
    start(2);
    sendTheTokenOnWithItsCounterAt(Fences.MAX_COUNTER - 1);
    passRenewing(0.3, 2);
    release(2, 1);

    assertThat(rig.announced(Granted.class)).hasSize(3).map(Granted::fence).isSorted();
  }

  /** From a holder at node 1 to the first of two waiters at node 2. */
  private void sendTheTokenOnWithItsCounterAt(int counter) {
    acquire(1, 0, "job", 1);
    rig.pass(0.02);
    acquire(2, 1, "job", 1);
    acquire(2, 2, "job", 1);
    rig.pass(0.02);
    var isToken = PermitsRig.carrying(Note.Token.class);
    Envelope genuine =
        rig.tap(
                isToken,
                () -> {
                  var dropped = rig.network.drop(isToken);
                  release(1, 0);
                  dropped.end();
                })
            .getFirst();
    var data = (PermitMessage.Data) genuine.message();
    var token = (Note.Token) data.notes().getFirst();
    Note worn = new Note.Token(token.lock(), 1, 0, counter, token.ticket());
    rig.network.inject(
        genuine.from(),
        genuine.to(),
        new PermitMessage.Data(data.epoch(), data.sequence(), data.received(), List.of(worn)));
    rig.await(() -> voter(2).holderCount() == 1, 0.01);
  }

  @Test
  void aLeaderThatRunsOutOfRecoveriesTakesANewTerm() {
    start(1);
    for (int handle = 0; handle < 8_200; handle++) {
      rig.node(1).input(Permits.RECOVER);
      rig.pass(0.03);
      acquire(1, handle, "job", 1);
      release(1, handle);
    }

    assertThat(rig.announced(Elected.class)).map(Elected::term).containsExactly(1L, 2L);
    assertThat(rig.announced(Granted.class)).map(Granted::fence).isSorted().doesNotHaveDuplicates();
  }
}
