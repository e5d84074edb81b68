package dev.caucus.permits;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.permits.PermitMessage.Ack;
import dev.caucus.permits.PermitMessage.Data;
import dev.caucus.permits.PermitMessage.Freeze;
import dev.caucus.permits.PermitMessage.Install;
import dev.caucus.permits.PermitMessage.Petition;
import dev.caucus.permits.PermitMessage.Ping;
import dev.caucus.permits.PermitMessage.Pong;
import dev.caucus.permits.PermitMessage.Relay;
import dev.caucus.permits.PermitMessage.Report;
import dev.caucus.permits.PermitMessage.Routed;
import dev.caucus.permits.Request.Acquire;
import dev.caucus.permits.Request.Disconnect;
import dev.caucus.permits.Request.Drain;
import dev.caucus.permits.Request.Release;
import dev.caucus.permits.Request.Renew;
import dev.caucus.permits.Request.Revoke;
import dev.caucus.quorum.Contender;
import dev.caucus.quorum.Elector;
import dev.caucus.quorum.Reign;
import dev.caucus.quorum.Standing;
import dev.caucus.quorum.Station;
import org.jspecify.annotations.Nullable;

/** A node that votes and serves locks. It hands each event to the part whose job that is. */
class PermitsVoter extends Machine<PermitMessage> implements PermitsView, Contender {
  final Station station;
  final Exchange exchange;
  final NodeLease lease;
  private final Elector elector;
  private final transient Router router;
  private final Participant participant;
  private final Desk desk;
  private @Nullable Coordinator coordinator;

  PermitsVoter(Place place) {
    super(place);
    station = new Station(place);
    elector = new Elector(station, Electoral::envelop);
    lease = new NodeLease(station);
    router = new Router(station, lease);
    Teller teller = new Teller(station, lease, this::answer);
    exchange = new Exchange(station, router, teller);
    participant = new Participant(station, lease, router, exchange);
    desk = new Desk(station, teller, exchange);
  }

  @Override
  protected void onStart() {
    boot(true);
  }

  @Override
  protected void onRestart() {
    boot(false);
  }

  private void boot(boolean founder) {
    station.boot();
    elector.boot(founder);
    lease.boot(elector.isPristine());
    tick();
  }

  @Override
  protected void onMessage(NodeId from, PermitMessage message) {
    expire();
    switch (message) {
      case Electoral electoral -> elector.onMessage(from, electoral.message());
      case Ping ping -> lease.onPing(from, ping);
      case Pong pong -> onPong(station.voters().rank(from), pong);
      case Routed routed -> onRouted(from, routed);
      case Relay relay when relay.target().equals(self()) ->
          onRouted(relay.origin(), relay.message());
      case Relay relay -> send(relay.target(), relay);
      default -> throw new IllegalArgumentException("Only a simulation sends " + message);
    }
    settle();
  }

  @Override
  protected void onTimer(Enum<?> timer) {
    expire();
    if (timer == Elector.Timer.TICK) {
      tick();
    } else if (timer == Elector.Timer.CAMPAIGN) {
      elector.campaignIfBacked();
    } else if (timer == PermitsTimer.PROVE_LAPSE) {
      lease.ping(coordinator != null);
    } else {
      desk.sweep();
    }
    settle();
  }

  @Override
  protected void onInput(Object input) {
    expire();
    if (input instanceof Request request) {
      serve(request);
    } else if (input.equals(Permits.RECOVER) && coordinator != null) {
      coordinator.recover("it was asked to");
    } else {
      elector.act(input.toString());
    }
    settle();
  }

  /** Rule 0. What has run out ends before the event is looked at, and is never revived. */
  private void expire() {
    elector.expire();
    dismissDeposedCoordinator();
    if (lease.hasRunOut()) {
      station.notice(
          "lease-lost",
          "Node " + self() + " stops serving locks, because no majority renewed its lease.");
      endTenure();
    }
  }

  private void endTenure() {
    lease.endTenure();
    desk.loseAll();
    participant.stop(participant.epoch());
  }

  /** Draws the consequences of an event. */
  private void settle() {
    if (coordinator != null && coordinator.isOutOfEpochs()) {
      elector.seekNewTerm("its term has no recovery left that fits in a fence");
    }
    dismissDeposedCoordinator();
    if (coordinator == null && elector.leadingTerm() != 0) {
      coordinator = new Coordinator(station, lease, router, elector.leadingTerm());
      coordinator.recover("it was elected");
    }
    exchange.settle();
    if (elector.isDraining() && lease.hasTenure() && exchange.holderCount() == 0) {
      // Once it is out of the view, stopping this node holds nobody up.
      lease.abstain(true);
      endTenure();
      participant.complain();
    }
    setLeader(elector.leader(station.now()));
  }

  private void dismissDeposedCoordinator() {
    if (coordinator != null && coordinator.term() != elector.leadingTerm()) {
      coordinator = null;
    }
  }

  private void tick() {
    elector.tick(exchange.isRunning());
    dismissDeposedCoordinator();
    lease.ping(coordinator != null);
    if (coordinator != null) {
      coordinator.tick();
    }
    participant.tick();
    desk.sweep();
    if (!isServing()) {
      desk.refuseThoseWhoWillNotWait();
    }
  }

  private void onPong(int rank, Pong pong) {
    if (pong.bootId() != station.bootId()) {
      return;
    }
    if (lease.onPong(rank, pong)) {
      participant.complain();
    }
    if (coordinator != null) {
      coordinator.onPong(rank, pong);
    }
  }

  private void onRouted(NodeId from, Routed message) {
    int rank = station.voters().rank(from);
    switch (message) {
      case Data data -> exchange.mail().onData(rank, data);
      case Ack ack -> exchange.mail().onAck(rank, ack);
      case Freeze freeze -> participant.onFreeze(rank, freeze);
      case Install install -> participant.onInstall(rank, install);
      case Petition petition -> onPetition(from, petition);
      case Report report -> {
        if (coordinator != null) {
          coordinator.onReport(rank, report);
        }
      }
    }
  }

  private void onPetition(NodeId from, Petition petition) {
    NodeId leader = elector.leader(station.now());
    if (coordinator != null) {
      coordinator.onPetition(petition);
    } else if (leader != null && from.equals(petition.author()) && !from.equals(self())) {
      send(leader, petition);
    }
  }

  private void serve(Request request) {
    switch (request) {
      case Acquire acquire -> desk.acquire(acquire, isServing());
      case Renew renew -> desk.renew(renew.session(), renew.stamp(), isServing());
      case Release release -> desk.release(release.session(), release.handle());
      case Disconnect disconnect -> desk.disconnect(disconnect.session());
      case Revoke revoke -> desk.revoke(revoke);
      case Drain drain -> drain(drain.draining());
    }
  }

  private void drain(boolean on) {
    if (on != elector.isDraining()) {
      station.notice("drain", "Node " + self() + (on ? " is being drained." : " serves again."));
      desk.drain(on);
      elector.drain(on);
      lease.abstain(false);
    }
  }

  void answer(Answer answer) {
    announce((Record) answer);
  }

  private boolean isServing() {
    return !elector.isDraining() && participant.isServing();
  }

  @Override
  public Standing standing(long nowNanos) {
    long now = station.sinceBoot(nowNanos);
    return elector.standing(now, exchange.isRunning() && now < lease.until() && isServing());
  }

  @Override
  public Listing listing(long nowNanos) {
    return desk.listing(station.sinceBoot(nowNanos));
  }

  @Override
  public int holderCount() {
    return exchange.holderCount();
  }

  @Override
  public int waiterCount() {
    return exchange.waiterCount();
  }

  @Override
  public Appearance appearance() {
    int tokens =
        exchange.locks().all().stream().mapToInt(lock -> lock.slotsHere().cardinality()).sum();
    return elector.appearance(tokens);
  }

  @Override
  public @Nullable Reign reign() {
    return elector.reign();
  }

  @Override
  public long clockNanos() {
    return nowNanos();
  }
}
