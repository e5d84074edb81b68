package dev.caucus.sim;

import static dev.caucus.sim.Puppet.node;
import static dev.caucus.sim.Puppet.order;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Watch;
import dev.caucus.sim.Puppet.Note;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimProcessTest {
  private final List<Record> announced = new ArrayList<>();
  private final Simulation sim =
      new Puppet().on(3).onAnnouncement((process, record) -> announced.add(record)).build();
  private final SimProcess one = sim.process("1");
  private final SimProcess two = sim.process("2");

  @Test
  void aSaveHoldsBackAllThatFollowsIt() {
    one.setSaveDuration(ofMillis(100));
    order(
        one,
        node -> {
          node.tell(two, 1);
          node.store(7);
          node.tell(two, 2);
          node.proclaim(3);
          node.store(8);
        });
    order(one, node -> node.tell(two, 4));

    sim.runFor(ofMillis(99));
    assertThat(node(two).heard).containsExactly(1);
    assertThat(announced).isEmpty();
    assertThat(node(one).stored()).isNull();

    sim.runFor(ofMillis(100));
    assertThat(node(two).heard).containsExactly(1, 2);
    assertThat(announced).containsExactly(new Note(3));
    assertThat(node(one).stored()).isEqualTo(new Note(7));

    sim.runUntilQuiet();
    assertThat(node(two).heard).containsExactly(1, 2, 4);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCrashInsideASaveSendsNothingWhetherOrNotTheSaveIsKept(boolean kept) {
    order(one, node -> node.store(1));
    sim.runUntilQuiet();
    order(one, node -> node.store(2));
    order(one, node -> node.tell(two, 2));
    one.crash(kept);
    one.restart();
    sim.runUntilQuiet();
    assertThat(node(one).stored()).isEqualTo(new Note(kept ? 2 : 1));
    assertThat(node(two).heard).isEmpty();
  }

  @Test
  void aBlankRestartFindsNothingSaved() {
    order(one, node -> node.store(1));
    sim.runUntilQuiet();
    one.crash();
    one.restartBlank();
    assertThat(node(one).stored()).isNull();
  }

  @Test
  void aRestartedProcessGetsNoTimerOrMessageOfItsFormerLife() {
    order(one, node -> node.setAlarm(ofMillis(5)));
    order(two, node -> node.tell(one, 1));
    one.crash();
    one.restart();
    order(two, node -> node.tell(one, 2));
    sim.runUntilQuiet();
    assertThat(node(one).alarms).isEmpty();
    assertThat(node(one).heard).containsExactly(2);
  }

  @Test
  void aPausedProcessCatchesUpInOrderWhileItsClockRunsOn() {
    long before = one.nowNanos();
    order(one, node -> node.setAlarm(ofMillis(5)));
    one.pause();
    order(two, node -> node.tell(one, 1, 2));
    sim.runFor(ofSeconds(1));
    assertThat(node(one).heard).isEmpty();
    order(two, node -> node.tell(one, 3));
    one.resume();
    sim.runUntilQuiet();
    assertThat(node(one).heard).containsExactly(1, 2, 3);
    assertThat(node(one).alarms).containsExactly(before + ofSeconds(1).toNanos());
  }

  @Test
  void aHeldProcessStartsWhenReleased() {
    one.hold();
    sim.runUntilQuiet();
    assertThat(node(one).started).isFalse();
    one.release();
    sim.runUntilQuiet();
    assertThat(node(one).started).isTrue();
  }

  @Test
  void aTimerFollowsItsOwnClockThroughAChangeOfRate() {
    long due = one.nowNanos() + ofSeconds(3).toNanos();
    order(one, node -> node.setAlarm(ofSeconds(3)));
    sim.runFor(ofSeconds(1));
    one.setClockRate(0.5);
    sim.runUntilQuiet();
    assertThat(node(one).alarms).containsExactly(due);
    assertThat(sim.nowNanos()).isEqualTo(ofSeconds(5).toNanos());
    assertThat(two.nowNanos()).isNotEqualTo(sim.nowNanos());
  }

  @Test
  void aReplacedOrCancelledTimerNeitherFiresNorTakesTime() {
    order(one, node -> node.setAlarm(ofSeconds(9)));
    order(one, node -> node.setAlarm(ofSeconds(1)));
    order(two, node -> node.setAlarm(ofSeconds(9)));
    order(two, Puppet.Node::cancelAlarm);
    sim.runUntilQuiet();
    assertThat(node(one).alarms).hasSize(1);
    assertThat(node(two).alarms).isEmpty();
    assertThat(sim.nowNanos()).isEqualTo(ofSeconds(1).toNanos());
  }

  @Test
  void aCrashIsSuspectedAtOnceAndWithoutTraffic() {
    order(one, node -> node.follow(two, Watch.Question.ALIVE));
    sim.process("3").crash();
    sim.runFor(ofSeconds(5));
    two.crash();
    sim.runFor(ofMillis(10));
    assertThat(node(one).suspicions)
        .containsExactly(
            new Suspicion(
                two.id(), Suspicion.Cause.CLOSED, List.of(two.id(), sim.process("3").id())));
    assertThat(sim.messages()).isEmpty();
  }

  @Test
  void onlyALongPauseIsSuspected() {
    order(one, node -> node.follow(two, Watch.Question.ALIVE));
    two.pause();
    sim.runFor(ofMillis(490));
    two.resume();
    sim.runUntilQuiet();
    assertThat(node(one).suspicions).isEmpty();
    two.pause();
    sim.runFor(ofMillis(510));
    assertThat(node(one).suspicions)
        .containsExactly(new Suspicion(two.id(), Suspicion.Cause.SILENT, List.of()));
  }

  @Test
  void aPeerThatDoesNotLeadIsSuspectedOnlyByThoseWhoAskThat() {
    SimProcess three = sim.process("3");
    order(one, node -> node.follow(two, Watch.Question.LEADING));
    order(three, node -> node.follow(two, Watch.Question.ALIVE));
    sim.runUntilQuiet();
    assertThat(node(one).suspicions)
        .extracting(Suspicion::cause)
        .containsExactly(Suspicion.Cause.NOT_LEADING);
    assertThat(node(three).suspicions).isEmpty();
    three.suspect();
    assertThat(node(three).suspicions).extracting(Suspicion::peer).containsExactly(two.id());
  }
}
