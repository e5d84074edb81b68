package dev.caucus.algorithms;

import dev.caucus.machine.Appearance;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Election on any connected graph, by Chang's echo waves (1982) with extinction.
 *
 * <p>Assumes distinct ids, FIFO channels and no failures. Each initiator starts a wave under its
 * id, and a process takes part only in the highest wave that it has seen. So only the highest
 * initiator's wave comes back, and its tree carries the announcement.
 *
 * <p>Invariant: at most one leader. Cost: from 2E to 2Ek PROBE and ECHO together, and N-1 LEADER.
 */
public final class Extinction implements ElectsHighest {
  public sealed interface Message {}

  public record Probe(NodeId wave) implements Message {}

  public record Echo(NodeId wave) implements Message {}

  public record Leader(NodeId leader) implements Message {}

  @Override
  public String name() {
    return "extinction";
  }

  @Override
  public String summary() {
    return "Election on any graph, by echo waves of which only the highest survives.";
  }

  @Override
  public Shape shape() {
    return Shape.GRAPH;
  }

  @Override
  public Class<?> messageType() {
    return Message.class;
  }

  @Override
  public Machine<?> newMachine(Place place) {
    return new Node(place);
  }

  @Override
  public List<NodeId> contenders(Setup setup, List<Report> reports) {
    return setup.initiators();
  }

  @Override
  public Optional<Bound> bound(Setup setup) {
    double waves = 2.0 * setup.topology().linkCount() * setup.initiators().size();
    return Optional.of(new Bound("2Ek + N-1", waves + setup.nodes().size() - 1));
  }

  static class Node extends Machine<Message> {
    private @Nullable NodeId wave;
    private @Nullable NodeId parent;
    private int heard;
    private final Set<NodeId> children = new TreeSet<>();

    Node(Place place) {
      super(place);
    }

    /** No wave has come by yet, because an initiator starts before its first message. */
    @Override
    protected void onStart() {
      rule("start a wave");
      join(new Probe(self()), null);
      finishIfAllHeard(self());
    }

    @Override
    protected void onMessage(NodeId from, Message message) {
      switch (message) {
        case Probe probe -> onProbe(from, probe);
        case Echo echo -> onEcho(from, echo);
        case Leader announcement -> {
          rule("learn the leader");
          follow(announcement);
        }
      }
    }

    private void onProbe(NodeId from, Probe probe) {
      if (wave == null || probe.wave().outranks(wave)) {
        rule("higher wave: join it");
        join(probe, from);
      } else if (probe.wave().equals(wave)) {
        rule("same wave: not a tree link");
      } else {
        rule("lower wave: drop it");
        return;
      }
      heard++;
      finishIfAllHeard(probe.wave());
    }

    private void onEcho(NodeId from, Echo echo) {
      if (!echo.wave().equals(wave)) {
        rule("lower wave: drop it");
        return;
      }
      rule("echo from a child");
      children.add(from);
      heard++;
      finishIfAllHeard(echo.wave());
    }

    private void join(Probe probe, @Nullable NodeId from) {
      wave = probe.wave();
      parent = from;
      heard = 0;
      children.clear();
      for (NodeId neighbour : neighbours()) {
        if (!neighbour.equals(from)) {
          send(neighbour, probe);
        }
      }
    }

    private void finishIfAllHeard(NodeId current) {
      if (heard < neighbours().size()) {
        return;
      }
      if (parent == null) {
        rule("own wave is back: win");
        follow(new Leader(self()));
      } else {
        rule("all heard: echo");
        send(parent, new Echo(current));
      }
    }

    private void follow(Leader announcement) {
      setLeader(announcement.leader());
      sendAll(children, announcement);
    }

    @Override
    public Appearance appearance() {
      String state = wave == null ? "asleep" : parent == null ? "candidate" : "beaten";
      return new Appearance(leader() == null ? state : super.appearance().state(), parent, 0);
    }
  }
}
