package dev.caucus.sim;

import static dev.caucus.sim.Puppet.node;
import static dev.caucus.sim.Puppet.order;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.Fault;
import dev.caucus.machine.NodeId;
import dev.caucus.sim.Puppet.Note;
import dev.caucus.trace.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
  private static final int[] MANY = IntStream.range(0, 200).toArray();

  private Simulation sim = new Puppet().on(3).build();

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 300, 70_000})
  void aChannelKeepsItsOrderAtEverySize(int nodes) {
    sim = new Puppet().on(nodes).build();
    SimProcess last = sim.process(sim.setup().nodes().getLast());
    for (int number : MANY) {
      order(sim.process(sim.setup().nodes().getFirst()), node -> node.tell(last, number));
      sim.runFor(Duration.ofNanos(70_000));
    }
    sim.runUntilQuiet();
    assertThat(node(last).heard).hasSize(MANY.length).isSorted();
  }

  @Test
  void seedsOrderTwoChannelsBothWays() {
    Set<List<Integer>> orders = new HashSet<>();
    for (int seed = 0; seed < 40; seed++) {
      sim = new Puppet().on(3).seed(seed).build();
      tell("1", "3", 1, 2);
      tell("2", "3", 3);
      orders.add(heardAtLastBy("3"));
    }
    assertThat(orders).containsOnly(List.of(1, 2, 3), List.of(1, 3, 2), List.of(3, 1, 2));
  }

  @Test
  void fifoDeliversTheOldestMessageFirst() {
    sim = new Puppet().on(3).fifo().build();
    tell("2", "3", 1);
    tell("1", "3", 2);
    tell("2", "3", 3);
    assertThat(heardAtLastBy("3")).containsExactly(1, 2, 3);
  }

  @Test
  void aCutLosesOneDirectionUntilItHeals() {
    tell("1", "2", 0);
    sim.network().cut(id("1"), id("2"));
    tell("1", "2", 1);
    tell("2", "1", 2);
    sim.runUntilQuiet();
    sim.network().heal();
    tell("1", "2", 3);
    assertThat(heardAtLastBy("2")).containsExactly(3);
    assertThat(heardAtLastBy("1")).containsExactly(2);
    assertThat(sim.messages()).isEqualTo(Map.of("NOTE", 4L));
  }

  @Test
  void anIsolatedProcessStillHearsItself() {
    sim.network().isolate(id("2"));
    tell("1", "2", 1);
    tell("2", "2", 2);
    tell("2", "3", 3);
    tell("1", "3", 4);
    assertThat(heardAtLastBy("2")).containsExactly(2);
    assertThat(heardAtLastBy("3")).containsExactly(4);
  }

  @Test
  void aHeldMessageHoldsUpItsChannelAlone() {
    Interception hold = sim.network().hold(envelope -> envelope.message().equals(new Note(1)));
    tell("1", "3", 1, 2);
    tell("2", "3", 3);
    assertThat(heardAtLastBy("3")).containsExactly(3);
    assertThat(sim.world().messagesInFlight()).containsExactly(new Note(1), new Note(2));
    hold.end();
    assertThat(heardAtLastBy("3")).containsExactly(3, 1, 2);
    assertThat(hold.caught()).isOne();
  }

  @Test
  void aDelayedMessageIsOvertakenOnlyIfTheAlgorithmToleratesThat() {
    assertThat(heardWithTheFirstDelayed(new Puppet())).containsExactly(1, 2);
    assertThat(heardWithTheFirstDelayed(new Puppet(Fault.LOSS))).containsExactly(2, 1);
  }

  @Test
  void aMessageDueBeyondTheWheelKeepsItsPlace() {
    sim = new Puppet().on(3).fifo().build();
    sim.network().delay(envelope -> envelope.message().equals(new Note(1)), ofMillis(10));
    tell("1", "2", 1);
    sim.runFor(ofMillis(10));
    tell("1", "2", 2);
    assertThat(heardAtLastBy("2")).containsExactly(1, 2);
  }

  @Test
  void noiseLosesDuplicatesAndReorders() {
    sim.network().setNoise(new Noise(0.2, 0.2, 0.2, ofSeconds(1)));
    tell("1", "2", MANY);
    List<Integer> heard = heardAtLastBy("2");
    List<Integer> distinct = heard.stream().distinct().toList();
    assertThat(distinct).hasSizeBetween(130, 190).hasSizeLessThan(heard.size());
    assertThat(distinct).isNotEqualTo(distinct.stream().sorted().toList());
  }

  @Test
  void aLossIsRecordedAfterItsSending() {
    List<Step> steps = new ArrayList<>();
    sim = new Puppet().on(2).steps(steps::add).build();
    sim.runUntilQuiet();
    steps.clear();
    sim.network().drop(envelope -> true);
    tell("1", "2", 1);
    assertThat(steps).extracting(Step::kind).containsExactly(Step.Kind.INPUT, Step.Kind.LOSE);
    assertThat(steps.getLast().message()).isEqualTo(steps.getFirst().sent().getFirst().id());
  }

  private List<Integer> heardWithTheFirstDelayed(Puppet algorithm) {
    sim = algorithm.on(3).build();
    sim.network().delay(envelope -> envelope.message().equals(new Note(1)), ofSeconds(1));
    tell("1", "2", 1, 2);
    return heardAtLastBy("2");
  }

  private void tell(String from, String to, int... numbers) {
    order(sim.process(from), node -> node.tell(sim.process(to), numbers));
  }

  private List<Integer> heardAtLastBy(String name) {
    sim.runUntilQuiet();
    return node(sim.process(name)).heard;
  }

  private NodeId id(String name) {
    return sim.setup().node(name);
  }
}
