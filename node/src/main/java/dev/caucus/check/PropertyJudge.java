package dev.caucus.check;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Judge;
import dev.caucus.machine.Machine;
import dev.caucus.machine.Report;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds states against the chosen properties. */
final class PropertyJudge {
  private final Algorithm algorithm;
  private final List<String> chosen;
  private final List<Invariant> invariants;

  PropertyJudge(Algorithm algorithm, List<String> requested) {
    List<Property> offered = Property.of(algorithm);
    List<String> names = offered.stream().map(Property::name).toList();
    for (String name : requested) {
      if (!names.contains(name)) {
        throw new InputException(
            "%s has no property '%s'; choose from %s."
                .formatted(algorithm.name(), name, String.join(", ", names)));
      }
    }
    this.algorithm = algorithm;
    this.chosen =
        offered.stream()
            .filter(one -> requested.isEmpty() ? one.promised() : requested.contains(one.name()))
            .map(Property::name)
            .toList();
    this.invariants =
        algorithm.invariants().stream().filter(one -> chosen.contains(one.name())).toList();
  }

  List<String> chosen() {
    return chosen;
  }

  @Nullable Finding anyState(Invariant.World world) {
    for (Invariant invariant : invariants) {
      try {
        Optional<String> problem = invariant.violation().apply(world);
        if (problem.isPresent()) {
          return new Finding(invariant.name(), problem.get());
        }
      } catch (RuntimeException | AssertionError e) {
        return Finding.thrown("The invariant " + invariant.name(), e);
      }
    }
    return null;
  }

  /** For a state in which nothing but a fault can happen. */
  @Nullable Finding quietState(Invariant.World world) {
    try {
      List<Report> reports = world.machines().stream().map(Machine::report).toList();
      String problem = Judge.quietRun(world.setup(), reports, null).problem();
      if (problem == null) {
        return null;
      }
      String property =
          algorithm.hasEnded(world.setup(), reports) ? Property.RESULT : Property.TERMINATION;
      return chosen.contains(property) ? new Finding(property, problem) : null;
    } catch (RuntimeException | AssertionError e) {
      return Finding.thrown("Judging the run", e);
    }
  }
}
