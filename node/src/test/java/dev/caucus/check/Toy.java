package dev.caucus.check;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Shape;
import dev.caucus.topology.Generators;
import dev.caucus.trace.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** An algorithm small enough to count its states by hand. Any quiet state is a good end. */
class Toy implements Algorithm {
  record Note(int number) {}

  enum Alarm {
    SHORT,
    LONG
  }

  private final Function<Place, Node> machines;

  Toy(Function<Place, Node> machines) {
    this.machines = machines;
  }

  Setup on(int nodes) {
    return Setup.of(this, Generators.generate("complete:" + nodes, 0));
  }

  /** The counter-example without its INIT steps, as in "1 START". */
  static List<String> story(CheckResult result) {
    return result.violation().steps().stream()
        .filter(step -> step.kind() != Step.Kind.INIT)
        .map(step -> (step.node() + " " + step.kind() + " " + step.detail()).strip())
        .toList();
  }

  @Override
  public String name() {
    return "toy";
  }

  @Override
  public Shape shape() {
    return Shape.COMPLETE;
  }

  @Override
  public Class<?> messageType() {
    return Note.class;
  }

  @Override
  public Machine<?> newMachine(Place place) {
    return machines.apply(place);
  }

  @Override
  public boolean hasEnded(Setup setup, List<Report> reports) {
    return true;
  }

  @Override
  public List<Invariant> invariants() {
    return List.of(never("sound", true, node -> node.broken));
  }

  static Invariant never(String name, boolean promised, Predicate<Node> bad) {
    return new Invariant(
        name,
        name,
        promised,
        world ->
            world.machines().stream().map(Node.class::cast).anyMatch(bad)
                ? Optional.of("Not " + name + ".")
                : Optional.empty());
  }

  static class Node extends Machine<Note> {
    boolean broken;

    Node(Place place) {
      super(place);
    }

    NodeId node(int id) {
      return setup().nodes().get(id - 1);
    }

    boolean is(int id) {
      return self().id() == id;
    }

    @Override
    protected void onStart() {}

    @Override
    protected void onMessage(NodeId from, Note note) {}
  }
}
