package dev.caucus.quorum;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Noteworthy;
import dev.caucus.machine.Setup;
import dev.caucus.permits.Electoral;
import dev.caucus.permits.PermitMessage;
import dev.caucus.sim.Envelope;
import dev.caucus.sim.Network;
import dev.caucus.sim.SimProcess;
import dev.caucus.sim.Simulation;
import dev.caucus.topology.Generators;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * A simulated cluster under its judges, for scripts. Nodes go by their ids, and time is in leases
 * of one second. Whenever time passes, a verdict of the judges fails the test.
 */
public class Rig {
  public final Simulation sim;
  public final Network network;
  private final List<Heard> heard = new ArrayList<>();

  public record Heard(NodeId process, double at, Record announcement) {}

  public Rig(Simulation.Builder builder) {
    sim =
        builder
            .onAnnouncement((process, what) -> heard.add(new Heard(process, now(), what)))
            .build();
    network = sim.network();
  }

  public static Setup setup(Algorithm algorithm, String topology, Map<String, String> settings) {
    return Setup.of(algorithm, Generators.generate(topology, 1), List.of(), settings);
  }

  /** Quorum bully on nodes 1 to N, before the first step. */
  public static Rig unstarted(int nodes, long seed) {
    return new Rig(
        Simulation.of(setup(new QuorumBully(), "complete:" + nodes, Map.of())).seed(seed));
  }

  /** The same once node N leads, at a moment within a tick that the seed decides. */
  public static Rig electing(int nodes, long seed) {
    Rig rig = unstarted(nodes, seed);
    rig.warmUp(seed);
    return rig;
  }

  protected final void warmUp(long seed) {
    pass(2.5 + (double) (seed * 37 % 125) / 1000);
    assertThat(leader()).isEqualTo(sim.setup().nodes().size());
  }

  public static Duration leases(double count) {
    return Duration.ofNanos((long) (count * 1e9));
  }

  public final double now() {
    return (double) sim.nowNanos() / 1e9;
  }

  public NodeId id(int node) {
    return node(node).id();
  }

  public SimProcess node(int node) {
    return sim.process(Integer.toString(node));
  }

  public List<NodeId> ids(int... nodes) {
    return Arrays.stream(nodes).mapToObj(this::id).toList();
  }

  public final void pass(double leases) {
    sim.runFor(leases(leases));
    assertThat(sim.failure()).isEmpty();
  }

  /** Gives how long it took. */
  public double await(BooleanSupplier condition, double limit) {
    double began = now();
    boolean reached = sim.runUntil(condition, leases(limit));
    assertThat(sim.failure()).isEmpty();
    assertThat(reached).as("reached within %s leases", limit).isTrue();
    return now() - began;
  }

  /** Demands that the cluster settles and then serves without a flaw. */
  public void finish() {
    assertThat(sim.finish().outcome().problem()).isNull();
  }

  /** The id of the node that leads by its own clock, or 0. */
  public final int leader() {
    for (Machine<?> machine : sim.world().machines()) {
      if (machine instanceof Contender voter && voter.reignInForce() != null) {
        return (int) machine.self().id();
      }
    }
    return 0;
  }

  /** Cuts the links between that node and the others, both ways. */
  public void sever(int node, int... others) {
    network.partition(List.of(ids(node), ids(others)));
  }

  public void bounce(int node) {
    node(node).crash();
    node(node).restart();
  }

  public void wipe(int node) {
    node(node).crash();
    node(node).restartBlank();
  }

  public List<Heard> heard() {
    return heard;
  }

  public <T> List<T> announced(Class<T> type) {
    return heard.stream()
        .map(Heard::announcement)
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  public List<String> events(String kind) {
    return announced(Noteworthy.class).stream()
        .filter(event -> event.kind().equals(kind))
        .map(Noteworthy::sentence)
        .toList();
  }

  public int elections() {
    return announced(Elected.class).size();
  }

  /** Messages of that type, however they are wrapped. */
  public static Predicate<Envelope> any(Class<?> type) {
    return envelope -> type.isInstance(opened(envelope));
  }

  public static Object opened(Envelope envelope) {
    return switch (envelope.message()) {
      case Electoral electoral -> electoral.message();
      case PermitMessage.Relay relay -> relay.message();
      default -> envelope.message();
    };
  }

  public Predicate<Envelope> to(int node) {
    return envelope -> envelope.to().equals(id(node)) && !envelope.from().equals(id(node));
  }

  public Predicate<Envelope> from(int node) {
    return envelope -> envelope.from().equals(id(node)) && !envelope.to().equals(id(node));
  }

  /** Copies the chosen messages that are sent during the span, and lets them through. */
  public List<Envelope> tap(Predicate<Envelope> chosen, Runnable span) {
    List<Envelope> copies = new ArrayList<>();
    var tap =
        network.drop(
            envelope -> {
              if (chosen.test(envelope)) {
                copies.add(envelope);
              }
              return false;
            });
    span.run();
    tap.end();
    assertThat(copies).isNotEmpty();
    return copies;
  }

  public void replay(List<Envelope> copies) {
    copies.forEach(copy -> network.inject(copy.from(), copy.to(), copy.message()));
  }
}
