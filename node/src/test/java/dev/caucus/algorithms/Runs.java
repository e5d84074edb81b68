package dev.caucus.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.check.CheckOptions;
import dev.caucus.check.CheckResult;
import dev.caucus.check.Checker;
import dev.caucus.check.Violation;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Machine;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Topology;
import dev.caucus.sim.Simulation;
import dev.caucus.topology.Generators;
import dev.caucus.topology.TopologyBuilder;
import dev.caucus.trace.JudgedByHistory;
import dev.caucus.trace.RunSummary;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Short ways to set up, simulate and check a run. */
final class Runs {
  static final String SIX_NODES = "A-B=1/2 A-C=2/3 B-C=2/3 B-D=4/1 C-D=3/1 D-E=3/1 D-F=2";
  static final String FIVE_ROUTERS = "P0-P1=1 P0-P2=2 P1-P3=2 P2-P4=3 P3-P4=1";

  private Runs() {}

  /**
   * A generator such as ring:5, or links such as "A-B B-C=2 C-D=3/1", the last with a cost back.
   */
  static Topology network(String text) {
    if (text.contains(":")) {
      return Generators.generate(text, 1);
    }
    TopologyBuilder builder = new TopologyBuilder();
    for (String link : words(text)) {
      String[] parts = link.split("[-=/]", -1);
      builder.link(parts[0], parts[1], parts.length > 2 ? Double.parseDouble(parts[2]) : 1);
      if (parts.length > 3) {
        builder.link(parts[1], parts[0], Double.parseDouble(parts[3]));
      }
    }
    return builder.build();
  }

  /** The initiators are "all" for the default, or names with spaces. A setting is name=value. */
  static Setup setup(Algorithm algorithm, String network, String initiators, String... settings) {
    Map<String, String> byName = new HashMap<>();
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      byName.put(parts[0], parts[1]);
    }
    List<String> names = initiators.equals("all") ? List.of() : words(initiators);
    return Setup.of(algorithm, network(network), names, byName);
  }

  static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }

  /** The same algorithm with other machines, as when a rule is misprinted. */
  static Algorithm variant(Algorithm original, Function<Place, Machine<?>> machines) {
    Class<?> kind = original instanceof JudgedByHistory ? JudgedByHistory.class : Algorithm.class;
    return (Algorithm)
        Proxy.newProxyInstance(
            kind.getClassLoader(),
            new Class<?>[] {kind},
            (proxy, method, arguments) ->
                method.getName().equals("newMachine")
                    ? machines.apply((Place) arguments[0])
                    : method.invoke(original, arguments));
  }

  static Simulation simulation(Setup setup, long seed) {
    return Simulation.of(setup).seed(seed).build();
  }

  /** A run that must succeed, within the algorithm's bound. */
  static RunSummary run(Setup setup, long seed) {
    RunSummary run = succeeded(simulation(setup, seed).run());
    setup
        .algorithm()
        .bound(setup)
        .ifPresent(bound -> assertThat((double) run.total()).isLessThanOrEqualTo(bound.messages()));
    return run;
  }

  static RunSummary succeeded(RunSummary run) {
    assertThat(run.outcome().problem()).isNull();
    return run;
  }

  /** What goes wrong in a small run that must fail. */
  static String problem(Setup setup) {
    return Simulation.of(setup).fifo().stepLimit(2000).build().run().outcome().problem();
  }

  static long count(RunSummary run, String type) {
    return run.messages().getOrDefault(type, 0L);
  }

  /** The leader, then the count of each type, with spaces between. */
  static String row(RunSummary run, String... types) {
    return Stream.concat(
            Stream.of(String.valueOf(run.agreement().leader())),
            Stream.of(types).map(type -> Long.toString(count(run, type))))
        .collect(Collectors.joining(" "));
  }

  static void assertProven(Setup setup) {
    assertProven(setup, new CheckOptions());
  }

  static void assertProven(Setup setup, CheckOptions options) {
    CheckResult result = Checker.check(setup, options.maxStates(500_000));
    assertThat(result.ok()).as(() -> String.valueOf(result.violation())).isTrue();
    assertThat(result.complete()).isTrue();
  }

  /** The property that the checker finds broken, and how. */
  static String refutation(Setup setup) {
    return refutation(setup, new CheckOptions());
  }

  static String refutation(Setup setup, CheckOptions options) {
    Violation violation = Checker.check(setup, options.maxStates(500_000)).violation();
    assertThat(violation).as("a violation").isNotNull();
    return violation.property() + ": " + violation.problem();
  }

  static void assertRefused(Runnable setUp, String... words) {
    assertThatThrownBy(setUp::run)
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(words);
  }
}
