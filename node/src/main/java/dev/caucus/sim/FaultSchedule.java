package dev.caucus.sim;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Fault;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.Monitored;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Setup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Strikes one run with random faults of the kinds that its algorithm tolerates, and then heals it.
 * Each run draws on its own subset of those kinds, because a bug that one kind exposes is often
 * masked by another.
 */
final class FaultSchedule {
  private static final int MOST_STRIKES = 24;
  private static final double DRIFT = 0.01;

  private final Simulation simulation;
  private final Engine engine;
  private final Setup setup;
  private final Set<Fault> tolerated;
  private final SplittableRandom random;
  private final Duration scale;
  private final List<SimProcess> fallible;
  private final List<SimProcess> mortal;

  FaultSchedule(Simulation simulation, Engine engine) {
    this.simulation = simulation;
    this.engine = engine;
    setup = simulation.setup();
    random = engine.random.split();
    Algorithm algorithm = setup.algorithm();
    tolerated = algorithm.tolerates();
    scale =
        algorithm instanceof Monitored monitored
            ? monitored.timeScale(setup)
            : setup.get(Parameter.SUSPECT_AFTER);
    fallible =
        setup.processes().stream()
            .filter(id -> algorithm.mayFail(setup, id))
            .map(engine::process)
            .toList();
    mortal = new ArrayList<>(fallible);
    // With every initiator dead, nobody is left to start an election or to win it.
    if (engine.monitor() == null && !setup.initiators().isEmpty()) {
      mortal.remove(engine.process(pick(setup.initiators())));
    }
  }

  void strikeAndHeal() {
    if (fallible.isEmpty()) {
      return;
    }
    if (tolerated.contains(Fault.DRIFT)) {
      // The extremes are what break a lease.
      fallible.forEach(process -> process.setClockRate(1 + DRIFT * random.nextInt(-1, 2)));
    }
    List<Runnable> repertoire = repertoire();
    if (random.nextInt(4) > 0) {
      simulation.runFor(scaled(2 * random.nextDouble()));
    }
    int strikes = repertoire.isEmpty() ? 0 : random.nextInt(1, MOST_STRIKES + 1);
    for (int i = 0; i < strikes && engine.failure() == null; i++) {
      pick(repertoire).run();
      letTimePass();
    }
    if (engine.failure() == null) {
      heal();
    }
  }

  private List<Runnable> repertoire() {
    List<List<Runnable>> kinds = new ArrayList<>();
    if (tolerated.contains(Fault.RESTART)) {
      kinds.add(List.of(this::crash, this::crashInsideSave, this::restart, this::restart));
      kinds.add(List.of(this::bounce, this::slowDisk));
    } else if (tolerated.contains(Fault.CRASH)) {
      kinds.add(List.of(this::crash));
    }
    if (tolerated.contains(Fault.PAUSE)) {
      kinds.add(List.of(() -> victim(fallible).pause(), this::resume));
    }
    if (tolerated.contains(Fault.PARTITION)) {
      kinds.add(List.of(this::partition, this::partition, simulation.network()::heal));
    }
    if (tolerated.contains(Fault.LOSS)) {
      kinds.add(List.of(this::makeNoise));
    }
    if (engine.monitor() != null && !setup.algorithm().actions().isEmpty()) {
      kinds.add(List.of(this::act));
    }
    List<Runnable> repertoire = new ArrayList<>();
    while (repertoire.isEmpty() && !kinds.isEmpty()) {
      kinds.stream().filter(kind -> random.nextBoolean()).forEach(repertoire::addAll);
    }
    return repertoire;
  }

  /** The narrow races lie a few steps after a fault or an announcement, so aim there too. */
  private void letTimePass() {
    switch (random.nextInt(4)) {
      case 0 -> takeSomeSteps();
      case 1 -> {
        long before = engine.announcements();
        simulation.runUntil(() -> engine.announcements() > before, scaled(1.5));
        takeSomeSteps();
      }
      case 2 -> simulation.runFor(scaled(0.3 * random.nextDouble()));
      default -> simulation.runFor(scaled(2 * random.nextDouble()));
    }
  }

  private void takeSomeSteps() {
    long goal = engine.steps() + random.nextInt(3 * setup.processes().size());
    simulation.runUntil(() -> engine.steps() >= goal, scale);
  }

  private void crash() {
    if (!mortal.isEmpty()) {
      victim(mortal).crash();
    }
  }

  private void crashInsideSave() {
    if (engine.monitor() != null) {
      simulation.runUntil(this::isAnySaving, scaled(1.5));
    }
    List<SimProcess> saving = among(mortal, SimProcess::isSaving);
    if (saving.isEmpty()) {
      crash();
    } else {
      pick(saving).crash();
    }
  }

  private boolean isAnySaving() {
    for (SimProcess process : mortal) {
      if (process.isSaving()) {
        return true;
      }
    }
    return false;
  }

  private void restart() {
    List<SimProcess> down = among(mortal, process -> !process.isUp());
    if (!down.isEmpty()) {
      bringBack(pick(down));
    }
  }

  /** Restarts one process, or now and then all, before anybody has missed them. */
  private void bounce() {
    List<SimProcess> victims =
        mortal.isEmpty() || random.nextInt(5) == 0 ? mortal : List.of(victim(mortal));
    victims.forEach(SimProcess::crash);
    victims.forEach(this::bringBack);
  }

  private void bringBack(SimProcess process) {
    Monitor monitor = engine.monitor();
    if (tolerated.contains(Fault.DISK_LOSS)
        && random.nextInt(3) == 0
        && (monitor == null || monitor.survivesDiskLoss(process.id()))) {
      process.restartBlank();
    } else {
      process.restart();
    }
  }

  private void slowDisk() {
    pick(fallible).setSaveDuration(scaled(0.5 * random.nextDouble()));
  }

  private void resume() {
    List<SimProcess> paused = among(fallible, SimProcess::isPaused);
    if (!paused.isEmpty()) {
      pick(paused).resume();
    }
  }

  private void partition() {
    List<NodeId> all = new ArrayList<>(fallible.stream().map(SimProcess::id).toList());
    if (all.size() < 2) {
      return;
    }
    Collections.shuffle(all, random);
    Collections.swap(all, 0, all.indexOf(victim(fallible).id()));
    int split = random.nextBoolean() ? 1 : random.nextInt(1, all.size());
    List<NodeId> few = all.subList(0, split);
    List<NodeId> rest = all.subList(split, all.size());
    List<NodeId> someOfRest = rest.subList(0, random.nextInt(1, rest.size() + 1));
    Network network = simulation.network();
    if (random.nextBoolean()) {
      network.heal();
    }
    switch (random.nextInt(5)) {
      case 0 -> network.partition(List.of(few, rest));
      case 1 -> network.partition(List.of(few, someOfRest));
      case 2 -> network.cut(few, rest);
      case 3 -> network.cut(rest, few);
      default -> network.cut(few, someOfRest);
    }
  }

  private void makeNoise() {
    simulation.network().setNoise(new Noise(chance(), chance(), chance(), scaled(3)));
  }

  private double chance() {
    return random.nextBoolean() ? 0 : 0.4 * random.nextDouble();
  }

  private void act() {
    victim(setup.nodes().stream().map(engine::process).toList())
        .input(pick(setup.algorithm().actions()));
  }

  private void heal() {
    simulation.network().heal();
    simulation.network().setNoise(Noise.NONE);
    for (SimProcess process : fallible) {
      process.resume();
      process.setSaveDuration(Disk.USUAL_SAVE);
    }
    if (tolerated.contains(Fault.RESTART)) {
      restartAllThatAreNeeded();
    }
  }

  private void restartAllThatAreNeeded() {
    Monitor monitor = engine.monitor();
    Set<NodeId> stayDown = new TreeSet<>();
    for (NodeId id : List.copyOf(engine.down)) {
      stayDown.add(id);
      if (random.nextBoolean() || (monitor != null && !monitor.progressesWithout(stayDown))) {
        stayDown.remove(id);
        engine.process(id).restart();
      }
    }
  }

  /** Half the time a leader, since that is where a fault hurts. */
  private SimProcess victim(List<SimProcess> candidates) {
    List<SimProcess> leaders =
        among(candidates, process -> process.isUp() && process.machine().isLeader());
    return pick(leaders.isEmpty() || random.nextBoolean() ? candidates : leaders);
  }

  private static List<SimProcess> among(List<SimProcess> all, Predicate<SimProcess> wanted) {
    return all.stream().filter(wanted).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Duration scaled(double factor) {
    return Duration.ofNanos((long) (factor * (double) scale.toNanos()));
  }
}
