package dev.caucus.sim;

import static java.util.stream.Collectors.joining;

import dev.caucus.machine.Fault;
import dev.caucus.machine.NodeId;
import dev.caucus.sim.Interception.Treatment;
import dev.caucus.trace.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The links of a simulated run, and what can go wrong with them. */
public final class Network {
  private final Engine engine;
  private final Channels channels;
  private final SplittableRandom random;
  private final boolean mayReorder;
  private final Map<NodeId, BitSet> cutsBySender = new HashMap<>();
  private final List<Interception> interceptions = new ArrayList<>();
  private Noise noise = Noise.NONE;
  private boolean noisy;

  Network(Engine engine, Channels channels, SplittableRandom random) {
    this.engine = engine;
    this.channels = channels;
    this.random = random;
    mayReorder = engine.setup().algorithm().tolerates().contains(Fault.LOSS);
  }

  /** Loses what one sends to the other, in that direction only, until {@link #heal}. */
  public void cut(NodeId from, NodeId to) {
    cut(List.of(from), List.of(to));
  }

  /** Cuts the link from each sender to each receiver, in that direction only. */
  public void cut(List<NodeId> senders, List<NodeId> receivers) {
    sever(senders, receivers);
    changed(
        Step.Kind.PARTITION,
        senders.stream()
            .flatMap(from -> receivers.stream().map(to -> from + ">" + to))
            .collect(joining(" ")));
  }

  /** Cuts every link between two sides, both ways. A process on no side keeps its links. */
  public void partition(List<List<NodeId>> sides) {
    for (int i = 0; i < sides.size(); i++) {
      for (int j = 0; j < i; j++) {
        sever(sides.get(i), sides.get(j));
        sever(sides.get(j), sides.get(i));
      }
    }
    changed(
        Step.Kind.PARTITION,
        sides.stream()
            .map(side -> side.stream().map(NodeId::name).collect(joining(",")))
            .collect(joining(" | ")));
  }

  public void isolate(NodeId node) {
    List<NodeId> others = new ArrayList<>(engine.setup().processes());
    others.remove(node);
    partition(List.of(List.of(node), others));
  }

  /** Mends every cut link. */
  public void heal() {
    if (!cutsBySender.isEmpty()) {
      cutsBySender.clear();
      changed(Step.Kind.HEAL, "");
    }
  }

  public void setNoise(Noise noise) {
    this.noise = noise;
    noisy = !noise.equals(Noise.NONE);
  }

  /** Later messages on the same channel wait behind, unless the algorithm tolerates reordering. */
  public Interception hold(Predicate<Envelope> chosen) {
    return intercept(chosen, Treatment.HOLD, Duration.ZERO);
  }

  public Interception drop(Predicate<Envelope> chosen) {
    return intercept(chosen, Treatment.DROP, Duration.ZERO);
  }

  /** Later messages on the same channel wait behind, unless the algorithm tolerates reordering. */
  public Interception delay(Predicate<Envelope> chosen, Duration delay) {
    return intercept(chosen, Treatment.DELAY, delay);
  }

  /** Sends a message as if the sender's machine had, to replay an old one. Traces omit it. */
  public void inject(NodeId from, NodeId to, Record message) {
    channels.sendOutOfOrder(engine.seal(from, to.index(), message, 0), 0);
  }

  boolean isCut(NodeId from, NodeId to) {
    if (cutsBySender.isEmpty()) {
      return false;
    }
    BitSet unreachable = cutsBySender.get(from);
    return unreachable != null && unreachable.get(to.index());
  }

  /** Whether a message can outlive the connection that it was sent on. */
  boolean mayReorder() {
    return mayReorder;
  }

  void transmit(Envelope envelope, int from, int to) {
    if (!interceptions.isEmpty() && intercepts(envelope)) {
      return;
    }
    if (!cutsBySender.isEmpty() && isCut(envelope.from(), envelope.to())) {
      envelope.miss();
    } else if (noisy && from != to) {
      transmitThroughNoise(envelope, from, to);
    } else {
      channels.sendInOrder(envelope, from, to, 0);
    }
  }

  void transmit(Envelope envelope) {
    transmit(envelope, envelope.from().index(), envelope.to().index());
  }

  void end(Interception interception) {
    if (interceptions.remove(interception)) {
      interception.held.forEach(this::transmit);
    }
  }

  void forEachHeld(Consumer<Event> action) {
    interceptions.forEach(interception -> interception.held.forEach(action));
  }

  private void transmitThroughNoise(Envelope envelope, int from, int to) {
    if (random.nextDouble() < noise.loss()) {
      envelope.miss();
      return;
    }
    if (random.nextDouble() < noise.duplication()) {
      channels.sendOutOfOrder(envelope, randomDelayNanos());
    }
    if (random.nextDouble() < noise.delay()) {
      channels.sendOutOfOrder(envelope, randomDelayNanos());
    } else {
      channels.sendInOrder(envelope, from, to, 0);
    }
  }

  // Cubed, so that short delays, which race with replies, are as common as long ones.
  private long randomDelayNanos() {
    double share = random.nextDouble();
    return (long) (share * share * share * (double) noise.longestDelay().toNanos());
  }

  private boolean intercepts(Envelope envelope) {
    for (Interception order : interceptions) {
      if (!mayReorder && order.held.stream().anyMatch(envelope::sharesChannelWith)) {
        order.held.add(envelope);
        return true;
      }
    }
    for (Interception order : interceptions) {
      if (order.chosen.test(envelope)) {
        order.caught++;
        switch (order.treatment) {
          case HOLD -> order.held.add(envelope);
          case DROP -> envelope.miss();
          case DELAY -> sendLate(envelope, order.delay.toNanos());
        }
        return true;
      }
    }
    return false;
  }

  private void sendLate(Envelope envelope, long delayNanos) {
    if (mayReorder) {
      channels.sendOutOfOrder(envelope, delayNanos);
    } else {
      channels.sendInOrder(envelope, envelope.from().index(), envelope.to().index(), delayNanos);
    }
  }

  private Interception intercept(Predicate<Envelope> chosen, Treatment treatment, Duration delay) {
    Interception interception = new Interception(this, chosen, treatment, delay);
    interceptions.add(interception);
    return interception;
  }

  private void sever(List<NodeId> senders, List<NodeId> receivers) {
    BitSet indices = new BitSet();
    receivers.forEach(receiver -> indices.set(receiver.index()));
    for (NodeId sender : senders) {
      BitSet unreachable = cutsBySender.computeIfAbsent(sender, unused -> new BitSet());
      unreachable.or(indices);
      unreachable.clear(sender.index());
    }
  }

  private void changed(Step.Kind kind, String detail) {
    engine.recordFault("", kind, 0, detail);
    engine.detector.reconsiderAll();
  }
}
