package dev.caucus.algorithms;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Appearance;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.machine.Terse;
import dev.caucus.machine.Topology;
import dev.caucus.machine.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Chang's echo wave (1982), which builds a spanning tree and collects the whole network.
 *
 * <p>Assumes a connected graph, one initiator and no failures. A process takes the sender of its
 * first PROBE as its parent, and probes its other neighbours. When it has heard from them all, it
 * echoes its own links and those that its children sent.
 *
 * <p>Invariant: once the initiator has finished, nothing is in flight. Cost: exactly 2E-(N-1) PROBE
 * and N-1 ECHO.
 */
public final class ProbeEcho implements Algorithm {
  public sealed interface Message {}

  public record Probe() implements Message {}

  public record Echo(List<Link> links) implements Message {}

  /** One direction of a link, which only the process at its start knows at first. */
  public record Link(NodeId from, NodeId to, double cost) implements Terse {
    @Override
    public String toString() {
      return from + ">" + to + "=" + Values.number(cost);
    }
  }

  /** Only the initiator is left with links. */
  public record Findings(boolean finished, @Nullable NodeId parent, List<Link> links) {}

  enum State {
    ASLEEP,
    WAITING,
    DONE
  }

  private static final int MAX_LINKS = 5_000_000;

  @Override
  public String name() {
    return "probe-echo";
  }

  @Override
  public String summary() {
    return "A wave that builds a spanning tree and collects every link.";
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
  public Optional<Class<? extends Record>> outputType() {
    return Optional.of(Findings.class);
  }

  @Override
  public Machine<?> newMachine(Place place) {
    return new Node(place);
  }

  @Override
  public List<NodeId> defaultInitiators(Setup setup) {
    return List.of(setup.nodes().getFirst());
  }

  @Override
  public void validate(Setup setup) {
    if (setup.initiators().size() != 1) {
      throw new InputException(
          "probe-echo works with one initiator only; name one, or use extinction for several.");
    }
    if (setup.topology().linkCount() > MAX_LINKS) {
      throw Verdicts.refusal(
          "probe-echo collects at most %,d links, and this network has %,d; use a smaller one.",
          MAX_LINKS, setup.topology().linkCount());
    }
  }

  @Override
  public Optional<Bound> bound(Setup setup) {
    return Optional.of(new Bound("2E", 2.0 * setup.topology().linkCount()));
  }

  @Override
  public List<Invariant> invariants() {
    return List.of(
        new Invariant(
            "quiet-at-end",
            "Once the initiator has finished, nothing is in flight.",
            true,
            ProbeEcho::earlyEnd));
  }

  private static Optional<String> earlyEnd(Invariant.World world) {
    for (Machine<?> machine : world.machines()) {
      if (world.setup().isInitiator(machine.self())
          && ((Node) machine).state == State.DONE
          && !world.messagesInFlight().isEmpty()) {
        return Optional.of(machine.self() + " has finished, but messages are still in flight.");
      }
    }
    return Optional.empty();
  }

  @Override
  public boolean hasEnded(Setup setup, List<Report> reports) {
    return reports.size() == setup.nodes().size()
        && reports.stream().allMatch(report -> findings(report).finished());
  }

  @Override
  public Outcome conclude(Setup setup, List<Report> reports) {
    NodeId root = setup.initiators().getFirst();
    int[] parents = reports.stream().mapToInt(r -> Forest.indexOf(findings(r).parent())).toArray();
    if (!Forest.isOneTree(parents, root)) {
      return Outcome.failed("The parents do not form a spanning tree under " + root + ".");
    }
    List<Link> links = new ArrayList<>(findings(reports.get(root.index())).links());
    links.sort(Comparator.comparingInt((Link link) -> link.from().index()).thenComparing(Link::to));
    if (!isWholeNetwork(links, setup)) {
      return Outcome.failed("The links that " + root + " collected are not those of the network.");
    }
    List<NodeId> children = setup.nodes().stream().filter(node -> !node.equals(root)).toList();
    Map<String, Object> result = new LinkedHashMap<>();
    result.put("links", Views.list(links, Values::variables));
    result.put(
        "parents",
        Views.map(children, NodeId::name, node -> setup.nodes().get(parents[node.index()]).name()));
    return new Outcome(null, result, List.of(table(root, links, parents)));
  }

  private static boolean isWholeNetwork(List<Link> sorted, Setup setup) {
    int checked = 0;
    for (NodeId node : setup.nodes()) {
      for (Link link : linksOf(node, setup.topology())) {
        if (checked == sorted.size() || !link.equals(sorted.get(checked++))) {
          return false;
        }
      }
    }
    return checked == sorted.size();
  }

  private static Outcome.Table table(NodeId root, List<Link> links, int[] parents) {
    return new Outcome.Table(
        "Links collected by %s, one row for each direction".formatted(root),
        List.of("FROM", "TO", "COST", "TREE"),
        Views.list(
            links,
            link ->
                List.of(
                    link.from().name(),
                    link.to().name(),
                    Values.number(link.cost()).toString(),
                    placeInTree(link.from().index(), link.to().index(), parents))));
  }

  private static String placeInTree(int from, int to, int[] parents) {
    return parents[from] == to ? "to parent" : parents[to] == from ? "to child" : "no";
  }

  private static Findings findings(Report report) {
    return Verdicts.output(report, Findings.class);
  }

  private static List<Link> linksOf(NodeId node, Topology topology) {
    return topology.neighbours(node).stream()
        .map(neighbour -> new Link(node, neighbour, topology.cost(node, neighbour)))
        .toList();
  }

  static class Node extends Machine<Message> {
    private State state = State.ASLEEP;
    private @Nullable NodeId parent;
    private int heard;

    /** By child, so that the order of arrival leaves no mark. */
    private final Map<NodeId, List<Link>> echoes = new TreeMap<>();

    Node(Place place) {
      super(place);
    }

    @Override
    protected void onStart() {
      rule("start the wave");
      engage();
      finishIfAllHeard();
    }

    @Override
    protected void onMessage(NodeId from, Message message) {
      if (message instanceof Echo echo) {
        rule("echo from a child");
        echoes.put(from, echo.links());
      } else if (state == State.ASLEEP) {
        rule("first probe: take a parent");
        parent = from;
        engage();
      } else {
        rule("already engaged: not a tree link");
      }
      heard++;
      finishIfAllHeard();
    }

    private void engage() {
      state = State.WAITING;
      for (NodeId neighbour : neighbours()) {
        if (!neighbour.equals(parent)) {
          send(neighbour, new Probe());
        }
      }
    }

    void finishIfAllHeard() {
      if (heard == neighbours().size()) {
        finish();
      }
    }

    final void finish() {
      state = State.DONE;
      if (parent == null) {
        rule("all heard: the wave is over");
      } else {
        rule("all heard: echo");
        send(parent, new Echo(collected()));
        echoes.clear();
      }
    }

    private List<Link> collected() {
      List<List<Link>> parts = new ArrayList<>();
      parts.add(linksOf(self(), setup().topology()));
      parts.addAll(echoes.values());
      return new Concatenation<>(parts);
    }

    @Override
    public Record output() {
      boolean finished = state == State.DONE;
      return new Findings(finished, parent, finished && parent == null ? collected() : List.of());
    }

    @Override
    public Appearance appearance() {
      return new Appearance(state.name().toLowerCase(Locale.ROOT), parent, 0);
    }
  }
}
