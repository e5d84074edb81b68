package dev.caucus.quorum;

import dev.caucus.machine.Election;
import dev.caucus.machine.Fault;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.Monitored;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Bully with a majority and leases, so that no partition or pause gives two leaders. It assumes
 * only that clocks drift by at most 1%, and costs 2(N-1) messages a tick while all is well.
 */
public final class QuorumBully implements Election, Monitored {
  /** Unlike a textbook leader, this one stops leading by its clock, even while it is paused. */
  public static final Invariant ONE_LEASED_LEADER =
      new Invariant(
          ONE_LEADER.name(),
          "At most one node leads by its own clock.",
          true,
          QuorumBully::rivalReigns);

  @Override
  public String name() {
    return "quorum-bully";
  }

  @Override
  public String summary() {
    return "A majority backs one leader with leases, under any crash, pause or partition.";
  }

  @Override
  public Shape shape() {
    return Shape.COMPLETE;
  }

  @Override
  public Class<?> messageType() {
    return ElectionMessage.class;
  }

  @Override
  public Machine<?> newMachine(Place place) {
    boolean votes = Voters.among(place.setup().nodes()).contains(place.self());
    return votes ? new BullyVoter(place) : new BullyOnlooker(place);
  }

  @Override
  public boolean starts(Setup setup, NodeId process) {
    return true;
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(LeaseTiming.LEASE);
  }

  @Override
  public List<String> actions() {
    return Elector.ACTIONS;
  }

  @Override
  public Set<Fault> tolerates() {
    return EnumSet.allOf(Fault.class);
  }

  @Override
  public List<Invariant> invariants() {
    return List.of(ONE_LEASED_LEADER);
  }

  @Override
  public Monitor newMonitor(Monitor.Run run) {
    return new LeadershipJudge(run);
  }

  @Override
  public Duration timeScale(Setup setup) {
    return setup.get(LeaseTiming.LEASE);
  }

  private static Optional<String> rivalReigns(Invariant.World world) {
    NodeId first = null;
    for (Machine<?> machine : world.machines()) {
      if (machine instanceof Contender contender && contender.reignInForce() != null) {
        if (first != null) {
          return Optional.of("Two leaders: " + first + " and " + machine.self() + ".");
        }
        first = machine.self();
      }
    }
    return Optional.empty();
  }
}
