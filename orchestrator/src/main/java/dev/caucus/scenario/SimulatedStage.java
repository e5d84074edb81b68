package dev.caucus.scenario;

import dev.caucus.machine.Monitored;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Report;
import dev.caucus.sim.Envelope;
import dev.caucus.sim.Interception;
import dev.caucus.sim.Network;
import dev.caucus.sim.SimProcess;
import dev.caucus.sim.Simulation;
import dev.caucus.trace.RunSummary;
import dev.caucus.trace.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Plays a run in the simulator, where time stands still between statements. */
public final class SimulatedStage implements Stage {
  private static final int LEASES_TO_SETTLE = 5;

  private final Simulation simulation;
  private final List<Interception> interceptions = new ArrayList<>();
  private final Traffic traffic = new Traffic();

  public SimulatedStage(Scenario.Run run, Consumer<Step> reader) {
    Simulation.Builder builder = Simulation.of(run.setup()).steps(reader).steps(traffic);
    simulation =
        (run.seed().isEmpty() ? builder.fifo() : builder.seed(run.seed().getAsLong())).build();
  }

  @Override
  public void perform(Action action) {
    Network network = simulation.network();
    switch (action) {
      case Action.OnProcesses on ->
          on.processes().forEach(id -> perform(on.verb(), simulation.process(id)));
      case Action.Tell tell -> simulation.process(tell.process()).input(tell.action());
      case Action.Partition partition -> {
        network.heal();
        network.partition(partition.sides());
      }
      case Action.Cut cut -> network.cut(cut.from(), cut.to());
      case Action.Heal heal -> network.heal();
      case Action.Intercept order ->
          interceptions.add(
              order.drop() ? network.drop(chosen(order)) : network.hold(chosen(order)));
      case Action.Deliver deliver -> {
        interceptions.reversed().forEach(Interception::end);
        interceptions.clear();
      }
      case Action.OnLeader unresolved -> throw new IllegalArgumentException(unresolved.toString());
    }
  }

  @Override
  public void settle() {
    // Such an algorithm never goes quiet, and owes no progress while a scenario's faults last.
    if (simulation.setup().algorithm() instanceof Monitored endless) {
      waitFor(endless.timeScale(simulation.setup()).multipliedBy(LEASES_TO_SETTLE));
    } else {
      simulation.runUntilQuiet();
    }
  }

  @Override
  public void waitFor(Duration span) {
    simulation.runFor(span);
  }

  @Override
  public boolean when(Trigger trigger, Runnable reaction) {
    long deadline =
        simulation.setup().algorithm() instanceof Monitored endless
            ? simulation.nowNanos() + endless.patience(simulation.setup()).toNanos()
            : Long.MAX_VALUE;
    while (!traffic.hasReached(trigger)) {
      if (simulation.nowNanos() > deadline || !simulation.step()) {
        return false;
      }
    }
    reaction.run();
    return true;
  }

  @Override
  public boolean isUp(NodeId process) {
    return simulation.process(process).isUp();
  }

  @Override
  public List<Report> reports() {
    return simulation.reports();
  }

  @Override
  public Map<String, Long> messages() {
    return simulation.messages();
  }

  @Override
  public RunSummary finish() {
    return simulation.finish();
  }

  private static void perform(Action.Verb verb, SimProcess process) {
    switch (verb) {
      case CRASH -> process.crash();
      case RESTART -> {
        process.crash();
        process.restart();
      }
      case WIPE -> {
        process.crash();
        process.restartBlank();
      }
      case PAUSE -> process.pause();
      case RESUME -> process.resume();
      case HOLD -> process.hold();
      case RELEASE -> process.release();
      case MISLEAD -> process.suspect();
    }
  }

  private static Predicate<Envelope> chosen(Action.Intercept order) {
    return envelope ->
        (order.type() == null || envelope.type().equals(order.type()))
            && (order.from() == null || envelope.from().equals(order.from()))
            && (order.to() == null || envelope.to().equals(order.to()));
  }
}
