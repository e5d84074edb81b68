package dev.caucus.algorithms;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Watch;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The oracle of the {@link Star}. It watches the leader, and opens an epoch when that is lost. */
class StarOracle extends Machine<Star.Message> {
  private int epoch = 1;
  private final Set<NodeId> subscribers = new TreeSet<>();

  /** Those that a roll call still waits for. Until it is over, the oracle hands out no epoch. */
  private final NavigableSet<NodeId> unheard = new TreeSet<>();

  /** The request of a restarted server, until the next epoch answers it. */
  private Star.@Nullable Blank blank;

  StarOracle(Place place) {
    super(place);
  }

  @Override
  protected void onStart() {}

  @Override
  protected void onRestart() {
    rule("memory lost: call the roll");
    unheard.addAll(setup().processes());
    unheard.remove(self());
    sendAll(unheard, new Star.RollCall());
    watch(unheard.first(), Watch.Question.ALIVE);
  }

  @Override
  protected void onMessage(NodeId from, Star.Message message) {
    switch (message) {
      case Star.Subscribe subscription -> onSubscribe(from, subscription.epoch());
      case Star.Standing standing -> onStanding(standing);
      case Star.Blank request -> {
        rule("the server has lost its memory");
        blank = request;
        moveOnFrom(from);
      }
      default -> throw new IllegalArgumentException("Not for the oracle: " + message);
    }
  }

  private void onSubscribe(NodeId from, int knownEpoch) {
    rule("note the subscriber");
    if (!from.isHelper()) {
      subscribers.add(from);
    }
    // A subscriber can only have this epoch, or a later one, from before the oracle's restart.
    if (knownEpoch >= epoch || !unheard.isEmpty()) {
      epoch = Math.max(epoch, knownEpoch);
      moveOnFrom(from);
    } else {
      send(from, new Star.Start(epoch));
    }
  }

  private void onStanding(Star.Standing standing) {
    NodeId leader = standing.leader();
    if (standing.epoch() > epoch) {
      rule("the server is ahead");
      epoch = standing.epoch();
      if (unheard.isEmpty()) {
        openEpoch();
      }
    } else if (standing.epoch() == epoch && leader != null && unheard.isEmpty()) {
      rule("watch the leader");
      setLeader(leader);
      watch(leader, Watch.Question.ALIVE);
    } else {
      rule("nobody new to watch");
    }
  }

  @Override
  protected void onSuspicion(Suspicion suspicion) {
    rule(unheard.isEmpty() ? "the leader is lost" : "absent from the roll call");
    moveOnFrom(suspicion.peer());
  }

  /** Opens the next epoch, unless a roll call waits for others than this process. */
  private void moveOnFrom(NodeId process) {
    unheard.remove(process);
    if (unheard.isEmpty()) {
      openEpoch();
    } else {
      watch(unheard.first(), Watch.Question.ALIVE);
    }
  }

  private void openEpoch() {
    rule("open a new epoch");
    epoch++;
    setLeader(null);
    stopWatching();
    Star.Start start = new Star.Start(epoch);
    send(Star.server(setup()), blank == null ? start : new Star.Resume(blank.incarnation(), epoch));
    blank = null;
    sendAll(subscribers, start);
  }

  @Override
  public Appearance appearance() {
    return Appearance.of(unheard.isEmpty() ? "oracle" : "recovering");
  }
}
