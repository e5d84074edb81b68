package dev.caucus.algorithms;

import static dev.caucus.algorithms.Runs.assertProven;
import static dev.caucus.algorithms.Runs.refutation;
import static dev.caucus.algorithms.Runs.row;
import static dev.caucus.algorithms.Runs.run;
import static dev.caucus.algorithms.Runs.setup;
import static dev.caucus.algorithms.Runs.simulation;
import static dev.caucus.algorithms.Runs.succeeded;
import static dev.caucus.algorithms.Runs.variant;
import static dev.caucus.algorithms.Runs.words;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.check.CheckOptions;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Machine;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.sim.SimProcess;
import dev.caucus.sim.Simulation;
import dev.caucus.trace.RunSummary;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StarTest {
  private static final Algorithm STAR = new Star();
  private static final String[] TYPES = {"BE_CANDIDATE", "SEARCH_LEADER", "SET_LEADER", "START"};

  @Test
  void theOnlyCandidateLeads() {
    assertThat(row(run(setup(STAR, "star:3", "2"), 1), TYPES)).isEqualTo("2 1 2 3 3");
  }

  @Property(tries = 50, seed = "1")
  void anEpochCostsOneRequestAndOneAnswerForEachClient(@ForAll long seed) {
    Setup setup = Samples.setup(STAR, seed, 20);
    int size = setup.nodes().size();
    int candidates = setup.initiators().size();
    RunSummary run = run(setup, seed);
    assertThat(run.agreement().leader()).isIn(setup.initiators());
    assertThat(row(run, TYPES))
        .endsWith(" %s %s %s %s".formatted(candidates, size - candidates, size, size));
  }

  @Test
  void withNoCandidateRequestsWaitForALateOne() {
    Simulation simulation = simulation(setup(STAR, "star:4", "4"), 1);
    simulation.process("4").crash();
    assertThat(row(succeeded(simulation.finish()), TYPES)).isEqualTo("null 0 3 0 3");
    simulation.process("4").restart();
    assertThat(row(succeeded(simulation.finish()), TYPES)).isEqualTo("4 1 3 4 4");
  }

  @Test
  void aLateJoinerCostsThreeMessagesAndUnseatsNobody() {
    Simulation simulation = simulation(setup(STAR, "star:3", "1 3"), 1);
    simulation.process("3").crash();
    assertThat(row(succeeded(simulation.finish()), TYPES)).isEqualTo("1 1 1 2 2");
    simulation.process("3").restart();
    assertThat(row(succeeded(simulation.finish()), TYPES)).isEqualTo("1 2 1 3 3");
  }

  @Test
  void aDeadLeaderIsReplacedInTheNextEpoch() {
    Simulation simulation = simulation(setup(STAR, "star:3", "all"), 1);
    NodeId first = simulation.finish().agreement().leader();
    simulation.process(first).crash();
    RunSummary run = succeeded(simulation.finish());
    assertThat(run.agreement().leader()).isNotNull().isNotEqualTo(first);
    assertThat(row(run, TYPES)).endsWith(" 5 0 5 7");
    assertThat(run.outcome().result().get("epoch")).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"server", "oracle", "server oracle", "oracle server"})
  void blankHelpersOpenAnEpochThatWasNeverUsed(String helpers) {
    Simulation simulation = simulation(setup(STAR, "star:4", "all"), 1);
    simulation.process(simulation.finish().agreement().leader()).crash();
    simulation.settle();
    words(helpers).forEach(name -> simulation.process(name).crash());
    words(helpers).forEach(name -> simulation.process(name).restart());
    RunSummary recovered = succeeded(simulation.finish());
    assertThat((Integer) recovered.outcome().result().get("epoch")).isGreaterThan(2);

    simulation.process(recovered.agreement().leader()).crash();
    assertThat(succeeded(simulation.finish()).agreement().agreeing()).isEqualTo(2);
  }

  @Property(tries = 500, seed = "1")
  void noEpochHasTwoLeadersWheneverAnyProcessRestarts(@ForAll long seed) {
    Random random = new Random(seed);
    Simulation simulation = simulation(setup(STAR, "star:3", "1 2"), seed);
    List<NodeId> processes = simulation.setup().processes();
    for (int fault = 0; fault < 20; fault++) {
      simulation.runFor(Duration.ofNanos(random.nextInt(4_000_000)));
      SimProcess victim = simulation.process(processes.get(random.nextInt(processes.size())));
      if (!victim.isUp()) {
        victim.restart();
      } else if (random.nextBoolean()) {
        victim.crash();
      }
    }
    processes.forEach(process -> simulation.process(process).restart());
    assertThat(succeeded(simulation.finish()).agreement().agreeing()).isEqualTo(3);
  }

  @Property(tries = 100, seed = "1")
  void liveClientsAgreeOnALiveCandidateWhateverFails(@ForAll long seed) {
    Setup setup = Samples.setup(STAR, seed, 8);
    RunSummary run = succeeded(Simulation.of(setup).seed(seed).faults().build().run());
    assertThat(run.agreement().leader()).isIn(setup.initiators());
  }

  @Test
  void holdsInEveryOrderOfCrashesRestartsAndFalseAlarms() {
    CheckOptions faults = new CheckOptions().crashes(1).restarts(1).falseSuspicions(1);
    assertProven(setup(STAR, "star:2", "all"), faults);
    assertProven(setup(STAR, "star:3", "1 2"), new CheckOptions().crashes(1));
  }

  @Test
  void aFalseAlarmGivesTwoLeadersForAMoment() {
    CheckOptions options = new CheckOptions().falseSuspicions(1).properties("one-leader");
    assertThat(refutation(setup(STAR, "star:2", "all"), options)).contains("Two leaders");
  }

  @Test
  void droppingAnEarlySearchLeavesItsClientInTheDark() {
    assertThat(refutation(setup(with("server", DropsEarlySearch::new), "star:2", "1")))
        .contains("Deadlock");
  }

  @Test
  void aServerWithoutEpochsKeepsADeadLeaderForEver() {
    Setup setup = setup(with("server", AnswersAcrossEpochs::new), "star:2", "all");
    assertThat(refutation(setup, new CheckOptions().crashes(1))).contains("Deadlock");
  }

  @Test
  void aServerWithoutEpochsKeepsTwoLiveLeadersAfterAFalseAlarm() {
    Setup setup = setup(with("server", AnswersAcrossEpochs::new), "star:2", "all");
    assertThat(refutation(setup, new CheckOptions().falseSuspicions(1)))
        .contains("Two leaders in epoch 2");
  }

  @Test
  void aClientWithoutEpochsReinstallsADeadLeaderFromALateAnswer() {
    Setup setup = setup(with("2", TakesLateAnswers::new), "star:2", "1");
    assertThat(refutation(setup, new CheckOptions().crashes(1))).contains("Deadlock");
  }

  @Test
  void anOracleThatIsNotToldTheLeaderMissesItsDeath() {
    Setup setup = setup(with("oracle", KnowsNoLeader::new), "star:2", "all");
    assertThat(refutation(setup, new CheckOptions().crashes(1))).contains("Deadlock");
  }

  private static Algorithm with(String process, Function<Place, Machine<?>> machine) {
    return variant(
        STAR,
        place ->
            place.self().name().equals(process) ? machine.apply(place) : STAR.newMachine(place));
  }

  private static final class DropsEarlySearch extends StarServer {
    DropsEarlySearch(Place place) {
      super(place);
    }

    @Override
    void onRequest(NodeId client, int epoch, boolean isCandidate) {
      if (isCandidate || leader() != null) {
        super.onRequest(client, epoch, isCandidate);
      }
    }
  }

  private static final class AnswersAcrossEpochs extends StarServer {
    AnswersAcrossEpochs(Place place) {
      super(place);
    }

    @Override
    void onRequest(NodeId client, int epoch, boolean isCandidate) {
      if (leader() == null) {
        super.onRequest(client, epoch, isCandidate);
      } else {
        send(client, new Star.SetLeader(epoch, leader()));
      }
    }
  }

  private static final class TakesLateAnswers extends StarClient {
    TakesLateAnswers(Place place) {
      super(place);
    }

    @Override
    protected void onMessage(NodeId from, Star.Message message) {
      if (message instanceof Star.SetLeader answer) {
        setLeader(answer.leader());
      } else {
        super.onMessage(from, message);
      }
    }
  }

  private static final class KnowsNoLeader extends StarOracle {
    KnowsNoLeader(Place place) {
      super(place);
    }

    @Override
    protected void onMessage(NodeId from, Star.Message message) {
      if (!(message instanceof Star.Standing)) {
        super.onMessage(from, message);
      }
    }
  }
}
