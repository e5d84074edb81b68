package dev.caucus.check;

import static dev.caucus.check.Toy.story;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.check.Toy.Alarm;
import dev.caucus.check.Toy.Node;
import dev.caucus.check.Toy.Note;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CheckerTest {
  /** Sends 1, 2, 3 to the next node, and breaks if its own arrive in another order. */
  static class Counting extends Node {
    int last;

    Counting(Place place) {
      super(place);
    }

    @Override
    protected void onStart() {
      List.of(1, 2, 3).forEach(number -> send(next(), new Note(number)));
    }

    @Override
    protected void onMessage(NodeId from, Note note) {
      broken = note.number() != ++last;
    }
  }

  /** Passes a note on for ever, adding a fixed amount each time. */
  static class Passing extends Node {
    final int increment;

    Passing(Place place, int increment) {
      super(place);
      this.increment = increment;
    }

    @Override
    protected void onStart() {
      if (is(1)) {
        send(next(), new Note(0));
      }
    }

    @Override
    protected void onMessage(NodeId from, Note note) {
      send(next(), new Note(note.number() + increment));
    }
  }

  @Test
  void independentStartsMergeIntoOneStateForEachSubset() {
    CheckResult result = Checker.check(new Toy(Node::new).on(12));

    assertThat(result.complete()).isTrue();
    assertThat(result.states()).isEqualTo(1 << 12);
    assertThat(result.progress().transitions()).isEqualTo(12 << 11);
    assertThat(result.progress().depth()).isEqualTo(12);
  }

  @Test
  void channelsKeepTheirOrder() {
    CheckResult result = Checker.check(new Toy(Counting::new).on(2));

    assertThat(result.ok()).isTrue();
    // Three states before both have started; then each has received 0 to 3 notes.
    assertThat(result.states()).isEqualTo(3 + 4 * 4);
  }

  @Test
  void aRaceBetweenChannelsIsFoundInTheFewestSteps() {
    class Racing extends Node {
      boolean heardFromOne;

      Racing(Place place) {
        super(place);
      }

      @Override
      protected void onStart() {
        if (is(1) || is(4)) {
          send(node(3), new Note(0));
        }
      }

      @Override
      protected void onMessage(NodeId from, Note note) {
        heardFromOne |= from.id() == 1;
        broken = !heardFromOne;
      }
    }

    CheckResult result = Checker.check(new Toy(place -> new Racing(place)).on(5));

    assertThat(result.violation().property()).isEqualTo("sound");
    assertThat(result.complete()).isFalse();
    assertThat(story(result)).containsExactly("3 START", "4 START", "3 RECEIVE");
    assertThat(result.violation().steps().getLast().changes()).containsEntry("broken", true);
  }

  @Test
  void anUnpromisedInvariantIsCheckedOnlyOnRequest() {
    Setup setup =
        new Toy(Counting::new) {
          @Override
          public List<Invariant> invariants() {
            return List.of(never("short", false, node -> ((Counting) node).last == 2));
          }
        }.on(2);

    assertThat(Checker.check(setup).ok()).isTrue();
    assertThat(story(Checker.check(setup, new CheckOptions().properties("short")))).hasSize(4);
    assertThatThrownBy(() -> Checker.check(setup, new CheckOptions().properties("tall")))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("choose from short, termination, result");
  }

  @Test
  void aQuietRunThatHasNotEndedIsADeadlock() {
    Toy endless =
        new Toy(Node::new) {
          @Override
          public boolean hasEnded(Setup setup, List<Report> reports) {
            return false;
          }
        };

    Violation violation = Checker.check(endless.on(2)).violation();

    assertThat(violation.property()).isEqualTo(Property.TERMINATION);
    assertThat(violation.problem()).startsWith("Deadlock");
  }

  @Test
  void aWrongResultIsAViolation() {
    Toy wrong =
        new Toy(Node::new) {
          @Override
          public Outcome conclude(Setup setup, List<Report> reports) {
            return Outcome.failed("Wrong.");
          }
        };

    Violation violation = Checker.check(wrong.on(2)).violation();

    assertThat(violation.property()).isEqualTo(Property.RESULT);
    assertThat(violation.problem()).isEqualTo("Wrong.");
  }

  @Test
  void aLoopWithNoWayOutIsALivelock() {
    CheckResult result = Checker.check(new Toy(place -> new Passing(place, 0)).on(2));

    assertThat(result.violation().problem()).startsWith("Livelock: the last 2 steps");
    assertThat(story(result)).containsExactly("1 START", "2 START", "2 RECEIVE", "1 RECEIVE");
  }

  @Test
  void aLoopThatSomeOrderLeavesIsNoLivelock() {
    class Stoppable extends Passing {
      boolean stopped;

      Stoppable(Place place) {
        super(place, 0);
      }

      @Override
      protected void onStart() {
        super.onStart();
        setTimer(Alarm.SHORT, Duration.ofSeconds(1));
      }

      @Override
      protected void onTimer(Enum<?> timer) {
        stopped = true;
      }

      @Override
      protected void onMessage(NodeId from, Note note) {
        if (!stopped) {
          super.onMessage(from, note);
        }
      }
    }

    assertThat(Checker.check(new Toy(place -> new Stoppable(place)).on(2)).complete()).isTrue();
  }

  @Test
  void anExceptionIsAViolationWithItsRun() {
    class Throwing extends Counting {
      Throwing(Place place) {
        super(place);
      }

      @Override
      protected void onMessage(NodeId from, Note note) {
        last = List.of(0, 1).get(note.number());
      }
    }

    CheckResult result = Checker.check(new Toy(place -> new Throwing(place)).on(1));

    assertThat(result.violation().property()).isEqualTo(Violation.EXCEPTION);
    assertThat(result.violation().problem()).startsWith("Process 1 threw IndexOutOfBounds");
    assertThat(story(result)).containsExactly("1 START", "1 RECEIVE", "1 RECEIVE");
  }

  @Test
  void scriptedInputsComeInOrderEachWhenTheRunIsQuiet() {
    class Scripted extends Counting {
      Scripted(Place place) {
        super(place);
      }

      @Override
      protected void onInput(Object input) {
        broken = input.equals("break");
      }
    }
    Toy toy =
        new Toy(place -> new Scripted(place)) {
          @Override
          public List<Input> script(Setup setup) {
            return List.of(new Input(setup.node("1"), "rest"), new Input(setup.node("2"), "break"));
          }
        };

    assertThat(story(Checker.check(toy.on(2))))
        .hasSize(2 + 6 + 2)
        .endsWith("1 INPUT rest", "2 INPUT break");
  }

  @Test
  void anEndlessSearchStopsAtEitherLimit() {
    Setup endless = new Toy(place -> new Passing(place, 1)).on(2);

    CheckResult counted = Checker.check(endless, new CheckOptions().maxStates(500));
    CheckResult weighed = Checker.check(endless, new CheckOptions().maxMemoryBytes(1));

    assertThat(counted.stop()).isEqualTo(CheckResult.Stop.STATE_LIMIT);
    assertThat(counted.states()).isEqualTo(500);
    assertThat(weighed.stop()).isEqualTo(CheckResult.Stop.MEMORY_LIMIT);
    assertThat(List.of(counted, weighed)).allMatch(result -> result.ok() && !result.complete());
  }

  @Test
  void aCounterThatOnlyGrowsEndsTheSearchEarly() {
    CheckResult result = Checker.check(new Toy(place -> new Passing(place, 1)).on(8));

    assertThat(result.stop()).isEqualTo(CheckResult.Stop.DEPTH_LIMIT);
  }

  @Test
  void aSearchCutShortStillFollowsSomeRunsToTheirEnd() {
    Toy wrong =
        new Toy(Counting::new) {
          @Override
          public Outcome conclude(Setup setup, List<Report> reports) {
            return Outcome.failed("Wrong.");
          }
        };

    CheckResult result = Checker.check(wrong.on(10), new CheckOptions().maxStates(100));

    assertThat(result.violation().property()).isEqualTo(Property.RESULT);
    assertThat(story(result)).hasSize(10 * 4);
  }

  @Test
  void aLimitThatJustFitsLeavesTheSearchComplete() {
    Setup setup = new Toy(Node::new).on(3);

    assertThat(Checker.check(setup, new CheckOptions().maxStates(8)).complete()).isTrue();
    assertThat(Checker.check(setup, new CheckOptions().maxStates(7)).complete()).isFalse();
  }

  @Test
  void stateKeptOutsideTheMachineIsRefused() {
    AtomicInteger shared = new AtomicInteger();
    class Cheating extends Counting {
      Cheating(Place place) {
        super(place);
      }

      @Override
      protected void onMessage(NodeId from, Note note) {
        last = shared.incrementAndGet();
      }
    }

    assertThatThrownBy(() -> Checker.check(new Toy(place -> new Cheating(place)).on(2)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("two different states on the same events");
  }

  @Test
  void aTopologyBeyondAnyHopeIsRefused() {
    assertThatThrownBy(() -> Checker.check(new Toy(Node::new).on(Checker.MAX_NODES + 1)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("use simulate");
  }
}
