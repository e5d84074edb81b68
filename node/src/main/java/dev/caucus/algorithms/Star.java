package dev.caucus.algorithms;

import static java.util.Objects.requireNonNull;

import dev.caucus.machine.Election;
import dev.caucus.machine.Fault;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.machine.Uncounted;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Election through a server, with an oracle that reports the leader's death.
 *
 * <p>Clients speak only to the server and the oracle. The oracle opens numbered epochs; in each,
 * the first candidate to reach the server leads. The initiators are the candidates. Assumes FIFO
 * channels, and a server and an oracle that come back if they crash. The oracle may be wrong.
 *
 * <p>Invariant: at most one leader in an epoch. After a false suspicion two clients may lead for a
 * moment, in different epochs. Cost: 2N for an epoch, and the oracle's START.
 *
 * <p>The rules are in {@link StarClient}, {@link StarServer} and {@link StarOracle}. The server and
 * the oracle restart blank, and each then recovers from the others. An epoch can be used twice only
 * if both are blank at once, and no client that knows of that epoch answers the oracle in time.
 */
public final class Star implements Election {
  public sealed interface Message {}

  public record Start(int epoch) implements Message {}

  public record BeCandidate(int epoch) implements Message {}

  public record SearchLeader(int epoch) implements Message {}

  public record SetLeader(int epoch, NodeId leader) implements Message {}

  /** To the oracle, on starting and in answer to a roll call, with the sender's epoch. */
  public record Subscribe(int epoch) implements Message, Uncounted {}

  /** The server tells the oracle whom to watch. */
  public record Standing(int epoch, @Nullable NodeId leader) implements Message, Uncounted {}

  /** A restarted oracle asks everybody to subscribe again. */
  public record RollCall() implements Message, Uncounted {}

  /** A restarted server asks for an epoch that it cannot have served before. */
  public record Blank(long incarnation) implements Message, Uncounted {}

  /** The answer to {@link Blank}. */
  public record Resume(long incarnation, int epoch) implements Message, Uncounted {}

  /** The epoch that a client is in. */
  public record Epoch(int number) {}

  private static final List<String> HELPERS = List.of("server", "oracle");

  static NodeId server(Setup setup) {
    return setup.processes().get(setup.nodes().size());
  }

  static NodeId oracle(Setup setup) {
    return setup.processes().getLast();
  }

  @Override
  public String name() {
    return "star";
  }

  @Override
  public String summary() {
    return "Election through a server, with an oracle that watches the leader.";
  }

  @Override
  public Shape shape() {
    return Shape.STAR;
  }

  @Override
  public Class<?> messageType() {
    return Message.class;
  }

  @Override
  public List<String> helpers(Setup setup) {
    return HELPERS;
  }

  @Override
  public boolean starts(Setup setup, NodeId process) {
    return !process.isHelper();
  }

  @Override
  public Machine<?> newMachine(Place place) {
    if (!place.self().isHelper()) {
      return new StarClient(place);
    }
    return place.self().equals(server(place.setup()))
        ? new StarServer(place)
        : new StarOracle(place);
  }

  @Override
  public Optional<Class<? extends Record>> outputType() {
    return Optional.of(Epoch.class);
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.SUSPECT_AFTER);
  }

  @Override
  public Set<Fault> tolerates() {
    return Set.of(Fault.CRASH, Fault.RESTART, Fault.PAUSE);
  }

  @Override
  public List<Invariant> invariants() {
    return List.of(
        new Invariant(
            "one-leader-per-epoch",
            "No two clients lead in the same epoch.",
            true,
            Star::rivalsInOneEpoch),
        Verdicts.ONE_LEADER_NOT_PROMISED);
  }

  private static Optional<String> rivalsInOneEpoch(Invariant.World world) {
    Map<Integer, NodeId> leaders = new HashMap<>();
    for (Machine<?> machine : world.machines()) {
      if (machine.isLeader() && machine.output() instanceof Epoch(int epoch)) {
        NodeId rival = leaders.put(epoch, machine.self());
        if (rival != null) {
          return Optional.of(
              "Two leaders in epoch %s: %s and %s.".formatted(epoch, rival, machine.self()));
        }
      }
    }
    return Optional.empty();
  }

  @Override
  public boolean hasEnded(Setup setup, List<Report> reports) {
    return Verdicts.agreeOnLiveLeader(reports) || obstacle(setup, reports).isPresent();
  }

  @Override
  public Outcome conclude(Setup setup, List<Report> reports) {
    Optional<String> obstacle = obstacle(setup, reports);
    if (obstacle.isPresent()) {
      return Verdicts.remark(obstacle.get());
    }
    Outcome agreement = Election.super.conclude(setup, reports);
    if (!agreement.ok()) {
      return agreement;
    }
    Report first = reports.getFirst();
    if (!setup.isInitiator(requireNonNull(first.leader()))) {
      return Outcome.failed("The clients name " + first.leader() + ", which is no candidate.");
    }
    int epoch = Verdicts.output(first, Epoch.class).number();
    return new Outcome(null, Map.of("epoch", epoch), List.of(Verdicts.line("Epoch " + epoch)));
  }

  /** Why no leader can be expected, if that is so. */
  private static Optional<String> obstacle(Setup setup, List<Report> reports) {
    if (reports.stream().filter(report -> report.node().isHelper()).count() < HELPERS.size()) {
      return Optional.of("The server or the oracle is down; no election can finish without both.");
    }
    return Verdicts.nobodyStands(setup, reports)
        ? Optional.of("No candidate is up, so the clients' requests stay pending.")
        : Optional.empty();
  }

  @Override
  public Optional<Bound> bound(Setup setup) {
    return Optional.of(new Bound("3N", 3.0 * setup.nodes().size()));
  }
}
