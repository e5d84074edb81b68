package dev.caucus.check;

import static dev.caucus.check.Toy.story;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.check.Toy.Alarm;
import dev.caucus.check.Toy.Node;
import dev.caucus.check.Toy.Note;
import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Watch;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class FaultsTest {
  /** Node 1 watches node 2, and breaks when it suspects it. */
  static class Watching extends Node {
    final Watch.Question question;

    Watching(Place place, Watch.Question question) {
      super(place);
      this.question = question;
    }

    @Override
    protected void onStart() {
      if (is(1)) {
        watch(node(2), question);
      }
    }

    @Override
    protected void onSuspicion(Suspicion suspicion) {
      broken = true;
    }
  }

  /** Breaks if its short timer beats its own note, or its long timer beats the short one. */
  static class Timed extends Node {
    int events;

    Timed(Place place) {
      super(place);
    }

    @Override
    protected void onStart() {
      send(self(), new Note(0));
      setTimer(Alarm.LONG, Duration.ofSeconds(2));
      setTimer(Alarm.SHORT, Duration.ofSeconds(1));
    }

    @Override
    protected void onMessage(NodeId from, Note note) {
      events++;
    }

    @Override
    protected void onTimer(Enum<?> timer) {
      broken = events++ != (timer == Alarm.SHORT ? 1 : 2);
    }
  }

  private final Setup watching = new Toy(place -> new Watching(place, Watch.Question.ALIVE)).on(2);

  @Test
  void aPeerIsSuspectedOnlyOnceItIsDown() {
    assertThat(Checker.check(watching).ok()).isTrue();
    assertThat(story(Checker.check(watching, new CheckOptions().crashes(1))))
        .containsExactly("1 START", "2 CRASH", "1 SUSPECT 2");
    assertThat(story(Checker.check(watching, new CheckOptions().down("2"))))
        .containsExactly("2 CRASH", "1 START", "1 SUSPECT 2");
  }

  @Test
  void aHealthyPeerIsSuspectedOnRequest() {
    assertThat(story(Checker.check(watching, new CheckOptions().falseSuspicions(1))))
        .containsExactly("1 START", "1 SUSPECT 2");
  }

  @Test
  void aPeerThatDoesNotLeadFailsTheWatchOfALeader() {
    Setup setup = new Toy(place -> new Watching(place, Watch.Question.LEADING)).on(2);

    assertThat(story(Checker.check(setup))).containsExactly("1 START", "1 SUSPECT 2");
  }

  @Test
  void crashesAreCountedAndSpareTheLastNode() {
    Setup setup = new Toy(Node::new).on(3);

    // Each node that is up has started or not: 2^3 states, then 3 * 2^2, then 3 * 2.
    assertThat(Checker.check(setup, new CheckOptions().crashes(1)).states()).isEqualTo(8 + 12);
    assertThat(Checker.check(setup, new CheckOptions().crashes(9)).states()).isEqualTo(8 + 12 + 6);
    assertThatThrownBy(() -> Checker.check(setup, new CheckOptions().down("1", "2", "3")))
        .isInstanceOf(InputException.class);
  }

  @Test
  void aRestartKeepsOnlyWhatWasSaved() {
    class Saving extends Node {
      int forgotten;

      Saving(Place place) {
        super(place);
      }

      @Override
      protected void onStart() {
        forgotten = 1;
        save(new Note(7));
      }

      @Override
      protected void onRestart() {
        broken = forgotten == 0 && Objects.equals(saved(Note.class), new Note(7));
      }
    }
    Setup setup = new Toy(place -> new Saving(place)).on(2);

    assertThat(Checker.check(setup, new CheckOptions().crashes(1)).ok()).isTrue();
    assertThat(story(Checker.check(setup, new CheckOptions().crashes(1).restarts(1))))
        .containsExactly("1 START", "1 CRASH", "1 RESTART");
  }

  @Test
  void aCrashCanCutABroadcastShort() {
    class Broadcasting extends Node {
      Broadcasting(Place place) {
        super(place);
      }

      @Override
      protected void onStart() {
        if (is(1)) {
          sendAll(setup().nodes(), new Note(0));
        }
      }

      @Override
      protected void onMessage(NodeId from, Note note) {
        setLeader(from);
      }
    }
    Toy allOrNone =
        new Toy(place -> new Broadcasting(place)) {
          @Override
          public boolean hasEnded(Setup setup, List<Report> reports) {
            return reports.stream().map(Report::leader).distinct().count() == 1;
          }
        };

    assertThat(story(Checker.check(allOrNone.on(3), new CheckOptions().crashes(1))))
        .containsSubsequence("1 START", "1 CRASH", "3 LOSE");
  }

  @Test
  void anAsynchronousTimerMayFireAtAnyMoment() {
    assertThat(story(Checker.check(new Toy(Timed::new).on(1))))
        .containsExactly("1 START", "1 TIMER LONG");
  }

  @Test
  void timeoutsWaitForMessagesAndFireShortestFirst() {
    Toy patient =
        new Toy(Timed::new) {
          @Override
          public Timing timing() {
            return Timing.TIMEOUTS;
          }
        };

    CheckResult result = Checker.check(patient.on(1));

    assertThat(result.complete()).isTrue();
    assertThat(result.states()).isEqualTo(5);
  }
}
