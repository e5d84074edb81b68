package dev.caucus.permits;

import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.permits.Answer.Refusal;
import dev.caucus.permits.Answer.Refused;
import dev.caucus.permits.Answer.Renewed;
import dev.caucus.permits.Request.Acquire;
import dev.caucus.permits.Request.Renew;
import dev.caucus.quorum.Onlooker;
import dev.caucus.quorum.Standing;
import dev.caucus.quorum.Station;
import java.util.List;
import java.util.stream.Collectors;

/** A node that does not vote (C7). It follows the leader, and sends clients to the voters. */
final class PermitsOnlooker extends Machine<PermitMessage> implements PermitsView {
  private final Station station;
  private final Onlooker onlooker;

  PermitsOnlooker(Place place) {
    super(place);
    station = new Station(place);
    onlooker = new Onlooker(station);
  }

  @Override
  protected void onStart() {
    station.boot();
  }

  @Override
  protected void onMessage(NodeId from, PermitMessage message) {
    if (message instanceof Electoral electoral) {
      onlooker.onMessage(from, electoral.message());
      setLeader(onlooker.leader());
    }
  }

  @Override
  protected void onTimer(Enum<?> timer) {
    setLeader(onlooker.leader());
  }

  @Override
  protected void onInput(Object input) {
    if (input instanceof Acquire acquire) {
      String voters =
          station.voters().byRank().stream().map(NodeId::name).collect(Collectors.joining(", "));
      String sentence = "Node " + self() + " serves no locks; ask one of " + voters + ".";
      announce(new Refused(acquire.session(), acquire.handle(), Refusal.NOT_A_VOTER, sentence));
    } else if (input instanceof Renew renew) {
      announce(new Renewed(renew.session(), renew.stamp(), 0, false));
    }
  }

  @Override
  public Standing standing(long nowNanos) {
    return onlooker.standing(station.sinceBoot(nowNanos));
  }

  @Override
  public Listing listing(long nowNanos) {
    return new Listing(List.of(), List.of());
  }

  @Override
  public int holderCount() {
    return 0;
  }

  @Override
  public int waiterCount() {
    return 0;
  }
}
