package dev.caucus.algorithms;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The server of the {@link Star}. In each epoch it names the first candidate that it hears. */
class StarServer extends Machine<Star.Message> {
  private int epoch = 1;
  final Set<NodeId> pending = new TreeSet<>();

  /** Set from a restart until the oracle's answer, while any epoch may have a leader already. */
  private Star.@Nullable Blank blank;

  StarServer(Place place) {
    super(place);
  }

  @Override
  protected void onStart() {}

  @Override
  protected void onRestart() {
    rule("memory lost: ask for a fresh epoch");
    blank = new Star.Blank(randomId());
    tellOracle(blank);
  }

  @Override
  protected void onMessage(NodeId from, Star.Message message) {
    switch (message) {
      case Star.BeCandidate request -> onRequest(from, request.epoch(), true);
      case Star.SearchLeader request -> onRequest(from, request.epoch(), false);
      case Star.Start start -> catchUp(start.epoch());
      case Star.Resume resume -> onResume(resume);
      case Star.RollCall call -> {
        rule("answer the roll call");
        tellOracle(blank == null ? new Star.Subscribe(epoch) : blank);
      }
      default -> throw new IllegalArgumentException("Not for the server: " + message);
    }
  }

  void onRequest(NodeId client, int clientEpoch, boolean isCandidate) {
    if (clientEpoch < epoch) {
      rule("old epoch: drop it");
      return;
    }
    catchUp(clientEpoch);
    pending.add(client);
    if (isCandidate && leader() == null) {
      rule("the first candidate leads");
      setLeader(client);
      tellOracle(new Star.Standing(epoch, client));
    }
    answerPending();
  }

  private void catchUp(int heard) {
    if (heard > epoch) {
      rule("new epoch: forget the leader");
      epoch = heard;
      setLeader(null);
      pending.clear();
      tellOracle(new Star.Standing(epoch, null));
    }
  }

  private void onResume(Star.Resume resume) {
    catchUp(resume.epoch());
    if (blank != null && blank.incarnation() == resume.incarnation()) {
      rule("fresh epoch: serve again");
      blank = null;
      answerPending();
    }
  }

  private void answerPending() {
    NodeId leader = leader();
    if (leader == null || blank != null) {
      rule("no answer yet: keep requests");
      return;
    }
    rule("name the leader");
    sendAll(pending, new Star.SetLeader(epoch, leader));
    pending.clear();
  }

  private void tellOracle(Star.Message message) {
    send(Star.oracle(setup()), message);
  }

  @Override
  public Appearance appearance() {
    return Appearance.of(blank == null ? "server" : "recovering");
  }
}
