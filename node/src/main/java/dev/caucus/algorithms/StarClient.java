package dev.caucus.algorithms;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;

/** A client of the {@link Star}. It asks the server once in each epoch. */
class StarClient extends Machine<Star.Message> {
  private int epoch;

  StarClient(Place place) {
    super(place);
  }

  @Override
  protected void onStart() {
    subscribe();
  }

  @Override
  protected void onMessage(NodeId from, Star.Message message) {
    switch (message) {
      case Star.Start start when start.epoch() > epoch -> ask(start.epoch());
      case Star.SetLeader answer when answer.epoch() == epoch -> {
        rule("learn the leader");
        setLeader(answer.leader());
      }
      case Star.RollCall call -> subscribe();
      default -> rule("out of date: drop it");
    }
  }

  private void subscribe() {
    rule("subscribe");
    send(Star.oracle(setup()), new Star.Subscribe(epoch));
  }

  private void ask(int newEpoch) {
    epoch = newEpoch;
    setLeader(null);
    if (isInitiator()) {
      rule("new epoch: stand");
      send(Star.server(setup()), new Star.BeCandidate(epoch));
    } else {
      rule("new epoch: ask who leads");
      send(Star.server(setup()), new Star.SearchLeader(epoch));
    }
  }

  @Override
  public Record output() {
    return new Star.Epoch(epoch);
  }

  @Override
  public Appearance appearance() {
    if (leader() != null) {
      return super.appearance();
    }
    return Appearance.of(epoch == 0 ? "asleep" : isInitiator() ? "candidate" : "waiting");
  }
}
