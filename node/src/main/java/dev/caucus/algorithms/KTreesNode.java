package dev.caucus.algorithms;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A process of {@link KTrees}. */
class KTreesNode extends Machine<KTrees.Message> {
  enum Timer {
    HOLD,
    PAUSE
  }

  /** The textbook's father is OUT for one that is no member, and ROOT for a member with none. */
  boolean member;

  @Nullable NodeId father;
  boolean token;
  private boolean requesting;
  private KTrees.@Nullable Request next;

  /** How many more times this process will ask. */
  private int remaining;

  KTreesNode(Place place) {
    super(place);
    KTreesLoad load = new KTreesLoad(place.setup());
    member = load.isRoot(place.self());
    token = member;
    remaining = load.share(place.self());
  }

  @Override
  protected void onStart() {
    if (token) {
      rule("root: invite the neighbours");
      sendAll(neighbours(), new KTrees.Join());
    } else {
      rule("no token: wait to be invited, or to ask");
    }
    askAfterPause();
  }

  @Override
  protected void onInput(Object input) {
    remaining++;
    if (requesting) {
      rule("ask again after this entry");
    } else {
      cancelTimer(Timer.PAUSE);
      ask();
    }
  }

  @Override
  protected void onTimer(Enum<?> timer) {
    if (timer == Timer.HOLD) {
      leave();
    } else {
      ask();
    }
  }

  @Override
  protected void onMessage(NodeId from, KTrees.Message message) {
    switch (message) {
      case KTrees.Join join -> onJoin(from);
      case KTrees.Walk walk -> onWalk(walk);
      case KTrees.Request request -> onRequest(request);
      case KTrees.Token arrived -> onToken(arrived);
    }
  }

  private void onJoin(NodeId from) {
    if (member || requesting) {
      rule("a member or requesting: drop it");
    } else {
      rule("join the sender's tree");
      setFather(from);
    }
  }

  private void ask() {
    remaining--;
    requesting = true;
    announce(new KTrees.Ask());
    if (token) {
      enter();
    } else if (father == null) {
      rule("outsider: look for a tree");
      setOut();
    } else {
      rule("ask the father, and become the root");
      send(father, new KTrees.Request(self(), List.of()));
      father = null;
    }
  }

  /** The process stays outside: as a root it would attract requests to a tree with no token. */
  void setOut() {
    step(self(), Trail.of(List.of(self())));
  }

  void onWalk(KTrees.Walk walk) {
    NodeId requester = walk.requester();
    if (member) {
      rule("the walk has found a tree");
      List<NodeId> walked =
          walk.seen().stream().filter(n -> !n.equals(requester) && !n.equals(self())).toList();
      onRequest(new KTrees.Request(requester, walked));
    } else {
      step(requester, Trail.of(walk.seen()).including(self()));
    }
  }

  private void step(NodeId requester, Trail seen) {
    NodeId hop = seen.nextHop(self(), neighbours());
    rule(seen.position(hop) < 0 ? "walk on" : "dead end: walk back");
    send(hop, new KTrees.Walk(requester, seen));
  }

  final void onRequest(KTrees.Request request) {
    if (father != null) {
      rule("pass it to the father");
      send(father, request);
    } else if (requesting) {
      rule("it is next");
      next = request;
    } else {
      handOver(request);
    }
    setFather(request.requester());
  }

  private void onToken(KTrees.Token arrived) {
    token = true;
    member = true;
    sendAll(arrived.walked(), new KTrees.Join());
    enter();
  }

  private void enter() {
    rule("enter");
    announce(new KTrees.Enter());
    setTimer(Timer.HOLD, setup().get(KTreesLoad.HOLD));
  }

  private void leave() {
    rule("leave");
    announce(new KTrees.Leave());
    requesting = false;
    if (next != null) {
      handOver(next);
      next = null;
    }
    askAfterPause();
  }

  void handOver(KTrees.Request request) {
    rule("hand the token over");
    token = false;
    send(request.requester(), new KTrees.Token(request.walked()));
  }

  private void askAfterPause() {
    if (remaining > 0) {
      setTimer(Timer.PAUSE, pause());
    }
  }

  Duration pause() {
    return setup().get(KTreesLoad.PAUSE);
  }

  private void setFather(NodeId node) {
    member = true;
    father = node;
  }

  final boolean isInside() {
    return requesting && token;
  }

  @Override
  public Record output() {
    return new KTrees.Position(member, father, token, requesting || remaining > 0);
  }

  @Override
  public Appearance appearance() {
    String state = isInside() ? "inside" : requesting ? "waiting" : member ? "idle" : "asleep";
    return new Appearance(state, father, token ? 1 : 0);
  }
}
