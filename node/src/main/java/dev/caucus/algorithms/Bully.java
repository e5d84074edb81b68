package dev.caucus.algorithms;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Fault;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Watch;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Election among processes that crash and restart, after Garcia-Molina (1982).
 *
 * <p>Assumes a complete graph with all ids known, and timing: T1 outlasts an exchange of messages.
 * A process asks all higher ones, and wins if none answers within T1. If one answers but no winner
 * speaks up within T2, it asks again. A follower watches its leader with "do you lead?", since "are
 * you alive?" would let it follow a deposed leader for ever.
 *
 * <p>Promise: in the end all agree on the highest live id. There may be two leaders on the way, so
 * one-leader is listed and not promised. Cost: with the highest down and one initiator, from N-1 to
 * N^2-N-1 messages.
 *
 * <p>Two rules are ours. A process that knows every higher one to have crashed does not wait for
 * T1. And a follower gives up its leader only for the ELECTION of a starter: if each ELECTION set
 * off another, a live leader's quick COORD would let the same process hold elections over and over.
 */
public final class Bully implements ElectsHighest {
  public sealed interface Message {}

  public record Election(Motive motive) implements Message {}

  public record Ok() implements Message {}

  public record Coord() implements Message {}

  /** Whether the sender of an ELECTION has just started, or reacts to a message, timer or alarm. */
  public enum Motive {
    STARTING,
    REACTING
  }

  enum State {
    IDLE,
    ASKING,
    WAITING
  }

  enum Timer {
    T1,
    T2
  }

  /** Keeps T2, which grows with the number of processes, within a timer's range. */
  private static final Duration LONGEST_T1 = Duration.ofHours(24);

  @Override
  public String name() {
    return "bully";
  }

  @Override
  public String summary() {
    return "Election with timeouts that survives crashes; the highest live id wins.";
  }

  @Override
  public Shape shape() {
    return Shape.COMPLETE;
  }

  @Override
  public Class<?> messageType() {
    return Message.class;
  }

  @Override
  public Machine<?> newMachine(Place place) {
    return new Node(place);
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.SUSPECT_AFTER);
  }

  @Override
  public void validate(Setup setup) {
    if (setup.get(Parameter.SUSPECT_AFTER).compareTo(LONGEST_T1) > 0) {
      throw new InputException("--suspect-after is over a day; give at most 24h.");
    }
  }

  @Override
  public List<String> actions() {
    return List.of("elect");
  }

  @Override
  public Set<Fault> tolerates() {
    return Set.of(Fault.CRASH, Fault.RESTART, Fault.PAUSE);
  }

  @Override
  public Timing timing() {
    return Timing.TIMEOUTS;
  }

  @Override
  public List<Invariant> invariants() {
    return List.of(Verdicts.ONE_LEADER_NOT_PROMISED);
  }

  @Override
  public List<NodeId> contenders(Setup setup, List<Report> reports) {
    return reports.stream().map(Report::node).toList();
  }

  @Override
  public boolean hasEnded(Setup setup, List<Report> reports) {
    return Verdicts.agreeOnLiveLeader(reports) || Verdicts.nobodyStands(setup, reports);
  }

  @Override
  public Outcome conclude(Setup setup, List<Report> reports) {
    return Verdicts.nobodyStands(setup, reports)
        ? Verdicts.remark("No initiator is up, so there is no election.")
        : ElectsHighest.super.conclude(setup, reports);
  }

  /** A process asks at most once for itself and once for each starter. */
  @Override
  public Optional<Bound> bound(Setup setup) {
    double n = setup.nodes().size();
    return Optional.of(new Bound("(k+1)N^2 + N", (setup.initiators().size() + 1) * n * n + n));
  }

  static class Node extends Machine<Message> {
    private final transient List<NodeId> lower;
    private final transient List<NodeId> higher;
    private State state = State.IDLE;

    Node(Place place) {
      super(place);
      List<NodeId> others = neighbours();
      int rank = -Collections.binarySearch(others, place.self()) - 1;
      lower = others.subList(0, rank);
      higher = others.subList(rank, others.size());
    }

    @Override
    protected void onStart() {
      elect(Motive.STARTING);
    }

    @Override
    protected void onInput(Object input) {
      if (state == State.IDLE) {
        elect(Motive.STARTING);
      }
    }

    @Override
    protected void onMessage(NodeId from, Message message) {
      switch (message) {
        case Election election -> onElection(from, election);
        case Ok ok -> onOk();
        case Coord coord -> follow(from);
      }
    }

    private void onElection(NodeId from, Election election) {
      rule("answer a lower id");
      send(from, new Ok());
      if (isLeader()) {
        rule("still the leader: say so");
        send(from, new Coord());
      } else if (state == State.IDLE
          && (leader() == null || election.motive() == Motive.STARTING)) {
        elect(Motive.REACTING);
      }
    }

    private void onOk() {
      if (state != State.ASKING) {
        rule("not asking: drop it");
        return;
      }
      rule("a higher id is alive: wait for the winner");
      enter(State.WAITING);
      // Shorter for higher ids, so that one retry is over before the next process loses patience.
      setTimer(Timer.T2, t1().multipliedBy(2L * higher.size()));
    }

    void follow(NodeId winner) {
      rule("follow the winner");
      enter(State.IDLE);
      setLeader(winner);
      watch(winner, Watch.Question.LEADING);
    }

    @Override
    protected void onTimer(Enum<?> timer) {
      if (timer == Timer.T1) {
        rule("no answer");
        win();
      } else {
        rule("no winner spoke up");
        elect(Motive.REACTING);
      }
    }

    @Override
    protected void onSuspicion(Suspicion suspicion) {
      rule("the leader is lost");
      elect(Motive.REACTING);
      // They have been asked all the same, so one that has just come back will take over.
      if (new HashSet<>(suspicion.crashed()).containsAll(higher)) {
        rule("every higher id has crashed");
        win();
      }
    }

    private void elect(Motive motive) {
      if (higher.isEmpty()) {
        rule("no higher id");
        win();
        return;
      }
      rule("ask the higher ids");
      enter(State.ASKING);
      setLeader(null);
      stopWatching();
      sendAll(higher, new Election(motive));
      setTimer(Timer.T1, t1());
    }

    private void win() {
      rule("win");
      enter(State.IDLE);
      setLeader(self());
      sendAll(lower, new Coord());
    }

    private void enter(State next) {
      if (state != State.IDLE) {
        cancelTimer(state == State.ASKING ? Timer.T1 : Timer.T2);
      }
      state = next;
    }

    private Duration t1() {
      return setup().get(Parameter.SUSPECT_AFTER);
    }

    @Override
    public Appearance appearance() {
      return switch (state) {
        case ASKING -> Appearance.of("candidate");
        case WAITING -> Appearance.of("waiting");
        case IDLE -> leader() == null ? Appearance.of("asleep") : super.appearance();
      };
    }
  }
}
