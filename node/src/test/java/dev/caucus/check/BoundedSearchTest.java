package dev.caucus.check;

import static dev.caucus.check.Toy.story;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.check.Toy.Alarm;
import dev.caucus.check.Toy.Node;
import dev.caucus.check.Toy.Note;
import dev.caucus.machine.Fault;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.Monitored;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BoundedSearchTest {
  private static final Duration BEAT = Duration.ofMillis(500);

  /** Node 1 beats. Node 2 announces each silence of more than so many beats. */
  static class Beating extends Node {
    final int patience;
    long heardNanos;

    Beating(Place place, int patience) {
      super(place);
      this.patience = patience;
    }

    @Override
    protected void onStart() {
      heardNanos = nowNanos();
      onTimer(Alarm.SHORT);
    }

    @Override
    protected void onTimer(Enum<?> timer) {
      setTimer(Alarm.SHORT, BEAT);
      if (is(1)) {
        send(node(2), new Note(0));
      } else if (nowNanos() - heardNanos >= patience * BEAT.toNanos()) {
        announce(new Note(patience));
      }
    }

    @Override
    protected void onMessage(NodeId from, Note note) {
      heardNanos = nowNanos();
    }
  }

  /** Claims that node 2 never announces. */
  static class Heartbeat extends Toy implements Monitored {
    final Set<Fault> faults;

    Heartbeat(int patience, Fault... faults) {
      super(place -> new Beating(place, patience));
      this.faults = Set.of(faults);
    }

    @Override
    public Set<Fault> tolerates() {
      return faults;
    }

    @Override
    public Duration timeScale(Setup setup) {
      return Duration.ofSeconds(1);
    }

    @Override
    public Monitor newMonitor(Monitor.Run run) {
      return new Monitor() {
        @Override
        public void announced(NodeId process, Record announcement) {
          run.fail("Silence at " + run.nowNanos() / 1_000_000 + " ms.");
        }

        @Override
        public void demandProgress() {}

        @Override
        public Optional<String> awaited() {
          return Optional.empty();
        }
      };
    }
  }

  @Test
  void aSearchThatFindsNothingIsNeverComplete() {
    CheckResult result = Checker.check(new Heartbeat(2).on(2));

    assertThat(result.ok()).isTrue();
    assertThat(result.complete()).isFalse();
    assertThat(result.stop()).isEqualTo(CheckResult.Stop.HORIZON);
  }

  @Test
  void aTimerMayOvertakeAMessageOfTheSameInstant() {
    CheckResult result = Checker.check(new Heartbeat(1).on(2));

    assertThat(result.violation().property()).isEqualTo(Property.HISTORY);
    assertThat(story(result)).endsWith("1 TIMER SHORT", "2 TIMER SHORT");
  }

  @Test
  void aCounterExampleHasTheFewestDepartures() {
    CheckResult result = Checker.check(new Heartbeat(3, Fault.LOSS).on(2));

    assertThat(story(result)).filteredOn("2 LOSE"::equals).hasSizeBetween(2, 3);
    assertThat(result.progress().depth()).as("rounds that found nothing").isEqualTo(2);
  }

  @Test
  void theFaultsAreThoseThatTheAlgorithmClaimsToTolerate() {
    assertThat(story(Checker.check(new Heartbeat(2, Fault.PAUSE).on(2)))).contains("1 PAUSE");
    assertThat(story(Checker.check(new Heartbeat(2, Fault.PARTITION).on(2))))
        .anyMatch(step -> step.startsWith("PARTITION"));
    assertThat(story(Checker.check(new Heartbeat(2).on(2), new CheckOptions().crashes(1))))
        .contains("1 CRASH");
  }

  @Test
  void nothingBeyondTheHorizonIsSeen() {
    Setup setup = new Heartbeat(4).on(2);
    CheckOptions options = new CheckOptions().down("1");

    assertThat(Checker.check(setup, options.horizon(Duration.ofMillis(1999))).ok()).isTrue();
    Violation violation = Checker.check(setup, options.horizon(Duration.ofSeconds(2))).violation();
    assertThat(violation.problem()).isEqualTo("Silence at 2000 ms.");
    assertThat(violation.steps().getLast().timeNanos()).isEqualTo(2_000_000_000L);
  }
}
