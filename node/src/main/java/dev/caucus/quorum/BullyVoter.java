package dev.caucus.quorum;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import org.jspecify.annotations.Nullable;

/** A voter that only elects. */
final class BullyVoter extends Machine<ElectionMessage> implements Contender {
  private final Station station;
  private final Elector elector;

  BullyVoter(Place place) {
    super(place);
    station = new Station(place);
    elector = new Elector(station, Record.class::cast);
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
    elector.tick(false);
  }

  @Override
  protected void onMessage(NodeId from, ElectionMessage message) {
    elector.expire();
    elector.onMessage(from, message);
    showLeader();
  }

  @Override
  protected void onTimer(Enum<?> timer) {
    elector.expire();
    if (timer == Elector.Timer.TICK) {
      elector.tick(leader() != null);
    } else {
      elector.campaignIfBacked();
    }
    showLeader();
  }

  @Override
  protected void onInput(Object input) {
    elector.expire();
    elector.act(input.toString());
    showLeader();
  }

  private void showLeader() {
    setLeader(elector.leader(station.now()));
  }

  @Override
  public Appearance appearance() {
    return elector.appearance(0);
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
