package dev.caucus.permits;

import dev.caucus.machine.Fault;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.Monitored;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.quorum.Elector;
import dev.caucus.quorum.LeaseTiming;
import dev.caucus.quorum.QuorumBully;
import dev.caucus.quorum.Voters;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * K tokens for each named lock, which move between the voters by broadcast tickets. Each voter has
 * a lease from a majority, and quorum bully's leader only directs recovery. It assumes only that
 * clocks drift by at most 1%. A daemon runs it with no clients, and feeds it {@link Request}s.
 */
public final class Permits implements Monitored {
  public static final Parameter<Integer> CLIENTS =
      Parameter.count("clients", "How many simulated clients ask for permits.", 4, 0, 1_000);
  static final Parameter<Integer> PERMITS =
      Parameter.count("permits", "How many clients may hold at once.", 1, 1, Limits.PERMITS);
  static final Parameter<Integer> ENTRIES =
      Parameter.count("entries", "How many grants to wait for, at least.", 0, 0, 10_000_000);

  /** An action that makes the leader start a new epoch. */
  static final String RECOVER = "recover";

  @Override
  public String name() {
    return "permits";
  }

  @Override
  public String summary() {
    return "At most K holders of a lock under any crash, pause or partition, as behind `lock`.";
  }

  @Override
  public Shape shape() {
    return Shape.COMPLETE;
  }

  @Override
  public Class<?> messageType() {
    return PermitMessage.class;
  }

  @Override
  public Machine<?> newMachine(Place place) {
    if (place.self().isHelper()) {
      return new SimulatedClient(place);
    }
    if (!Voters.among(place.setup().nodes()).contains(place.self())) {
      return new PermitsOnlooker(place);
    }
    return place.setup().get(CLIENTS) == 0 ? new PermitsVoter(place) : new SimulatedVoter(place);
  }

  @Override
  public boolean hasEnded(Setup setup, List<Report> reports) {
    return new QuorumBully().hasEnded(setup, reports);
  }

  @Override
  public boolean starts(Setup setup, NodeId process) {
    return true;
  }

  @Override
  public List<String> helpers(Setup setup) {
    return IntStream.rangeClosed(1, setup.get(CLIENTS)).mapToObj(i -> "client" + i).toList();
  }

  @Override
  public boolean mayFail(Setup setup, NodeId process) {
    return true;
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(LeaseTiming.LEASE, CLIENTS, PERMITS, ENTRIES);
  }

  @Override
  public List<String> actions() {
    return Stream.of(Elector.ACTIONS, List.of(RECOVER), SimulatedVoter.ACTIONS)
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public Set<Fault> tolerates() {
    return EnumSet.allOf(Fault.class);
  }

  @Override
  public List<Invariant> invariants() {
    return List.of(QuorumBully.ONE_LEASED_LEADER, PermitsInvariants.ONE_TOKEN_PER_SLOT);
  }

  @Override
  public Monitor newMonitor(Monitor.Run run) {
    return new PermitsJudge(run);
  }

  @Override
  public Duration timeScale(Setup setup) {
    return setup.get(LeaseTiming.LEASE);
  }

  @Override
  public Duration patience(Setup setup) {
    return timeScale(setup).multipliedBy(40L + 4L * setup.get(CLIENTS) + setup.get(ENTRIES));
  }
}
