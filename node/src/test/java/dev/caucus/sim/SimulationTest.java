package dev.caucus.sim;

import static dev.caucus.sim.Puppet.node;
import static dev.caucus.sim.Puppet.order;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.algorithms.Bully;
import dev.caucus.algorithms.Franklin;
import dev.caucus.catalog.Catalog;
import dev.caucus.machine.Election;
import dev.caucus.machine.Fault;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.Monitored;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Setup;
import dev.caucus.sim.Puppet.Note;
import dev.caucus.topology.Generators;
import dev.caucus.trace.RunSummary;
import dev.caucus.trace.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
  @Test
  void theSeedFixesEveryStepAndTracingChangesNothing() {
    Setup setup = Setup.of(Catalog.named("quorum-bully"), Generators.generate("complete:3", 1));
    assertThat(stepsUnderFaults(setup, 5))
        .isEqualTo(stepsUnderFaults(setup, 5))
        .isNotEqualTo(stepsUnderFaults(setup, 6));
    assertThat(Simulation.of(setup).seed(5).faults().steps(step -> {}).build().run().messages())
        .isEqualTo(Simulation.of(setup).seed(5).faults().build().run().messages());
  }

  @Test
  void countsAndDepthLeaveUncountedMessagesOut() {
    Simulation sim = new Puppet().on(3).build();
    SimProcess one = sim.process("1");
    SimProcess two = sim.process("2");
    SimProcess three = sim.process("3");
    node(two).reply = note -> node(two).tell(three, 2, 3);
    node(three).reply = note -> node(three).whisper(one);
    order(one, node -> node.tell(two, 1));
    RunSummary summary = sim.finish();
    assertThat(summary.messages()).isEqualTo(Map.of("NOTE", 3L));
    assertThat(summary.causalDepth()).isEqualTo(2);
  }

  @Test
  void aLargeRunKeepsTheExactCount() {
    Setup setup = Setup.of(new Franklin(), Generators.generate("ring:20000", 1));
    RunSummary summary = Simulation.of(setup).build().run();
    assertThat(summary.outcome().problem()).isNull();
    assertThat(summary.messages()).isEqualTo(Map.of("VALUE", 80_000L, "END", 20_000L));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 5000})
  void aBrokenInvariantFailsTheRunAtEverySize(int nodes) {
    Simulation sim = new Puppet().on(nodes).invariants(List.of(Election.ONE_LEADER)).build();
    order(sim.process("1"), Puppet.Node::lead);
    order(sim.process("2"), Puppet.Node::lead);
    assertThat(sim.finish().outcome().problem()).isEqualTo("Two leaders: 1 and 2.");
  }

  @Test
  void aQuietRunThatHasNotEndedIsDeadlocked() {
    Simulation sim =
        Simulation.of(Setup.of(new Franklin(), Generators.generate("ring:3", 1))).build();
    sim.process("2").crash();
    assertThat(sim.finish().outcome().problem()).startsWith("Deadlock");
  }

  @Test
  void anEndlessRunIsGivenUp() {
    Simulation sim = new Puppet().on(1).build();
    SimProcess one = sim.process("1");
    node(one).reply = note -> node(one).tell(one, 1);
    order(one, node -> node.tell(one, 1));
    assertThat(sim.finish().outcome().problem()).contains("had not ended after 1,000,020 steps");
  }

  @Test
  void anExceptionInAMachineEndsTheRunAndNamesTheProcess() {
    Simulation sim = new Puppet().on(2).build();
    order(
        sim.process("2"),
        node -> {
          throw new IllegalStateException("no such round");
        });
    assertThat(sim.step()).isFalse();
    assertThat(sim.finish().outcome().problem())
        .startsWith("Process 2 threw IllegalStateException")
        .endsWith(": no such round");
  }

  @Test
  void faultsAreRefusedForAnAlgorithmThatToleratesNone() {
    assertThatThrownBy(() -> new Puppet().on(2).faults())
        .isInstanceOf(InputException.class)
        .hasMessageContaining("assumes that nothing fails");
  }

  @Test
  void randomFaultsCoverEveryToleratedKindAndNoOther() {
    assertThat(faultsSeen(new Puppet(Fault.CRASH))).containsOnly("CRASH");
    assertThat(faultsSeen(new Puppet(Fault.values())))
        .containsOnly("CRASH", "RESTART", "PAUSE", "RESUME", "PARTITION", "HEAL");
  }

  @Test
  void randomFaultsFallInsideSavesAndWipeDisks() {
    Setup setup = Setup.of(Catalog.named("quorum-bully"), Generators.generate("complete:3", 1));
    Set<String> details = new HashSet<>();
    Set<String> wanted = Set.of("inside a save", "with a blank disk");
    for (int seed = 0; seed < 60 && !details.containsAll(wanted); seed++) {
      stepsUnderFaults(setup, seed).forEach(step -> details.add(step.detail()));
    }
    assertThat(details).containsAll(wanted);
  }

  @Test
  void aSearchFindsBullysTwoLeadersWhateverTheNumberOfThreads() {
    Setup setup = Setup.of(new Bully(), Generators.generate("complete:4", 1));
    LongFunction<RunSummary> run =
        seed ->
            Simulation.of(setup)
                .seed(seed)
                .faults()
                .invariants(List.of(Election.ONE_LEADER))
                .build()
                .run();
    Seeds found = Seeds.search(10, 50, 4, run);
    assertThat(found.runs()).isEqualTo(50);
    assertThat(found.failures()).isNotEmpty().isEqualTo(Seeds.search(10, 50, 1, run).failures());
    long seed = found.failures().firstKey();
    assertThat(run.apply(seed).outcome().problem()).isEqualTo(found.failures().get(seed));
  }

  @Test
  void aMonitorSeesTrueTimeAndCanDemandProgressInVain() {
    List<Long> deadlines = new ArrayList<>();
    Simulation sim = new Watched(deadlines).on(2).fifo().build();
    sim.process("1").setClockRate(2);
    order(sim.process("1"), node -> node.proclaim(1000));
    assertThat(deadlines).containsExactly(500L);
    assertThat(sim.finish().outcome().problem())
        .isEqualTo("No progress: after 30s without a new fault, the run still awaits a miracle.");
  }

  private static List<Step> stepsUnderFaults(Setup setup, long seed) {
    List<Step> steps = new ArrayList<>();
    Simulation.of(setup).seed(seed).faults().steps(steps::add).build().run();
    return steps;
  }

  private static Set<String> faultsSeen(Puppet algorithm) {
    Set<String> kinds = new HashSet<>();
    for (int seed = 0; seed < 50; seed++) {
      Simulation sim =
          algorithm.on(4).seed(seed).faults().steps(step -> kinds.add(step.kind().name())).build();
      sim.run();
      assertThat(sim.reports()).isNotEmpty();
      assertThat(sim.setup().nodes()).noneMatch(id -> sim.process(id).isPaused());
    }
    kinds.removeAll(Set.of("INIT", "START"));
    return kinds;
  }

  /** Takes each announced number for a value of the announcer's clock. */
  private static final class Watched extends Puppet implements Monitored {
    private final List<Long> deadlines;

    Watched(List<Long> deadlines) {
      this.deadlines = deadlines;
    }

    @Override
    public Duration timeScale(Setup setup) {
      return ofSeconds(1);
    }

    @Override
    public Monitor newMonitor(Monitor.Run run) {
      return new Monitor() {
        @Override
        public void announced(NodeId process, Record announcement) {
          deadlines.add(run.trueTimeOf(process, ((Note) announcement).number()));
        }

        @Override
        public void demandProgress() {}

        @Override
        public Optional<String> awaited() {
          return Optional.of("a miracle");
        }
      };
    }
  }
}
