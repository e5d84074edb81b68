package dev.caucus.algorithms;

import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.trace.JudgedByHistory;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * K-mutual exclusion with K tokens, after Oubbati (2011): the path reversal of Naimi and Trehel
 * (1987) in each of K trees.
 *
 * <p>Assumes a connected graph, FIFO channels between all processes, and no failures. K roots begin
 * with a token each. A member's REQUEST follows the fathers to its tree's root, and turns each
 * towards the requester. An outsider's request walks the links, depth first, to the nearest member
 * that it finds; the walk changes nothing, and the walked nodes join once the token has arrived.
 * Nodes never change tree, so one may wait while another tree's token is idle.
 *
 * <p>Invariants: exactly K tokens, at most K holders, and no cycle of fathers. Cost: about H(N-1)
 * messages an entry with one token and light load; a walk takes at most 2(N-K)-1 hops.
 *
 * <p>The rules are in {@link KTreesNode}, and the settings in {@link KTreesLoad}.
 */
public final class KTrees implements JudgedByHistory {
  public sealed interface Message {}

  public record Join() implements Message {}

  /** The nodes seen are in the order of the first visit, which also tells the way back. */
  public record Walk(NodeId requester, List<NodeId> seen) implements Message {}

  public record Request(NodeId requester, List<NodeId> walked) implements Message {}

  public record Token(List<NodeId> walked) implements Message {}

  /** Announced when a process begins to wait. */
  public record Ask() {}

  /** Announced on entering the critical section. */
  public record Enter() {}

  /** Announced on leaving it. */
  public record Leave() {}

  /** Where a process stands. A member without a father is a root. */
  public record Position(boolean member, @Nullable NodeId father, boolean token, boolean busy) {}

  static final String ASK = "ask";

  @Override
  public String name() {
    return "k-trees";
  }

  @Override
  public String summary() {
    return "K-mutual exclusion with K tokens, by path reversal in K trees.";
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
    return Optional.of(Position.class);
  }

  @Override
  public Machine<?> newMachine(Place place) {
    return new KTreesNode(place);
  }

  @Override
  public List<Parameter<?>> parameters() {
    return KTreesLoad.PARAMETERS;
  }

  @Override
  public void validate(Setup setup) {
    new KTreesLoad(setup).validate();
  }

  @Override
  public boolean starts(Setup setup, NodeId process) {
    KTreesLoad load = new KTreesLoad(setup);
    return load.isRoot(process) || load.share(process) > 0;
  }

  @Override
  public List<String> actions() {
    return List.of(ASK);
  }

  @Override
  public List<Input> script(Setup setup) {
    return new KTreesLoad(setup).requests().stream().map(node -> new Input(node, ASK)).toList();
  }

  @Override
  public List<Invariant> invariants() {
    return List.of(
        new Invariant("k-holders", "At most K processes are inside.", true, KTrees::tooManyInside),
        new Invariant("k-tokens", "There are exactly K tokens.", true, KTrees::wrongTokenCount),
        new Invariant("no-cycle", "The fathers form no cycle.", true, KTrees::cycleOfFathers));
  }

  private static Optional<String> tooManyInside(Invariant.World world) {
    long inside = world.machines().stream().filter(node -> ((KTreesNode) node).isInside()).count();
    int permits = new KTreesLoad(world.setup()).permits();
    return inside <= permits
        ? Optional.empty()
        : Optional.of("%s processes are inside, and K is %s.".formatted(inside, permits));
  }

  private static Optional<String> wrongTokenCount(Invariant.World world) {
    long tokens =
        world.machines().stream().filter(node -> ((KTreesNode) node).token).count()
            + world.messagesInFlight().stream().filter(Token.class::isInstance).count();
    int permits = new KTreesLoad(world.setup()).permits();
    return tokens == permits
        ? Optional.empty()
        : Optional.of("The tokens number %s, and K is %s.".formatted(tokens, permits));
  }

  private static Optional<String> cycleOfFathers(Invariant.World world) {
    int[] fathers = new int[world.setup().nodes().size()];
    Arrays.fill(fathers, Forest.NONE);
    for (Machine<?> machine : world.machines()) {
      fathers[machine.self().index()] = Forest.indexOf(((KTreesNode) machine).father);
    }
    int[] roots = Forest.roots(fathers);
    return world.setup().nodes().stream()
        .filter(node -> roots[node.index()] == Forest.NONE)
        .findFirst()
        .map(node -> "The fathers of " + node + " run in a circle.");
  }

  @Override
  public boolean hasEnded(Setup setup, List<Report> reports) {
    return reports.size() == setup.nodes().size()
        && reports.stream().noneMatch(report -> Verdicts.output(report, Position.class).busy());
  }

  /** Judges the trees alone. What happened on the way is for the historian. */
  @Override
  public Outcome conclude(Setup setup, List<Report> reports) {
    List<Position> positions = Views.list(reports, r -> Verdicts.output(r, Position.class));
    int[] roots =
        Forest.roots(positions.stream().mapToInt(at -> Forest.indexOf(at.father())).toArray());
    List<NodeId> members =
        setup.nodes().stream().filter(node -> positions.get(node.index()).member()).toList();
    Map<String, Map<String, @Nullable String>> trees = new LinkedHashMap<>();
    for (NodeId member : members) {
      int root = roots[member.index()];
      if (root == Forest.NONE || !positions.get(root).token()) {
        return Outcome.failed("The fathers of " + member + " do not lead to a token.");
      }
      NodeId father = positions.get(member.index()).father();
      trees
          .computeIfAbsent(setup.nodes().get(root).name(), unused -> new LinkedHashMap<>())
          .put(member.name(), father == null ? null : father.name());
    }
    int permits = new KTreesLoad(setup).permits();
    if (trees.size() != permits) {
      return Outcome.failed("The trees number %s, and K is %s.".formatted(trees.size(), permits));
    }
    return new Outcome(null, Map.of("trees", trees), List.of(table(setup, positions, roots)));
  }

  private static Outcome.Table table(Setup setup, List<Position> positions, int[] roots) {
    return new Outcome.Table(
        "Trees at the end; each root has a token",
        List.of("NODE", "FATHER", "ROOT"),
        Views.list(
            setup.nodes(),
            node -> {
              Position at = positions.get(node.index());
              String father = at.father() == null ? "-" : at.father().name();
              String root = at.member() ? setup.nodes().get(roots[node.index()]).name() : "-";
              return List.of(node.name(), father, root);
            }));
  }

  @Override
  public Historian newHistorian(Setup setup) {
    return new KTreesHistorian(setup, reports -> conclude(setup, reports));
  }
}
