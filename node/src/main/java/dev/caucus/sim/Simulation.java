package dev.caucus.sim;

import dev.caucus.machine.Agreement;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Durations;
import dev.caucus.machine.Failures;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Judge;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.Monitored;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.trace.JudgedByHistory;
import dev.caucus.trace.RunSummary;
import dev.caucus.trace.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of an algorithm in virtual time. The seed and the calls made fix every step. Call {@link
 * #run}, or script the run piece by piece and then {@link #finish} it. A run that has failed takes
 * no more steps.
 */
public final class Simulation {
  private static final long NEVER = Long.MAX_VALUE;
  private static final long NANOS_PER_STEP_OF_ENDLESS_RUN = 1000;

  private final long beganNanos = System.nanoTime();
  private final Setup setup;
  private final Engine engine;
  private final boolean withFaults;
  private final long stepLimit;
  private final JudgedByHistory.@Nullable Historian historian;

  private Simulation(Builder options) {
    setup = options.setup;
    withFaults = options.faults;
    stepLimit = options.stepLimit > 0 ? options.stepLimit : Limits.steps(setup);
    historian =
        setup.algorithm() instanceof JudgedByHistory judged ? judged.newHistorian(setup) : null;
    List<Consumer<Step>> readers = new ArrayList<>(options.readers);
    if (historian != null) {
      readers.add(historian);
    }
    engine = new Engine(options, new Journal(readers, !options.readers.isEmpty()));
    engine.boot();
  }

  public static Builder of(Setup setup) {
    return new Builder(setup);
  }

  /** The whole run: the random faults if any, the algorithm's script, and the verdict. */
  public RunSummary run() {
    if (withFaults) {
      new FaultSchedule(this, engine).strikeAndHeal();
    }
    for (Algorithm.Input input : setup.algorithm().script(setup)) {
      settle();
      process(input.node()).input(input.action());
    }
    return finish();
  }

  /** Lets the run settle, and judges it. */
  public RunSummary finish() {
    settle();
    engine.inspect();
    List<Report> reports = List.of();
    Outcome outcome;
    try {
      reports = reports();
      outcome = judge(reports);
    } catch (RuntimeException | AssertionError e) {
      outcome = Outcome.failed(failure().orElse(Failures.in("Judging the run", e)));
    }
    return new RunSummary(
        setup,
        Agreement.among(reports),
        messages(),
        engine.tally.causalDepth(),
        Duration.ofNanos(System.nanoTime() - beganNanos),
        outcome);
  }

  /** Runs until quiet or, if the algorithm never is, until its monitor has seen fresh progress. */
  public void settle() {
    if (setup.algorithm() instanceof Monitored monitored) {
      awaitProgress(monitored.patience(setup));
    } else {
      runUntilQuiet();
    }
  }

  /** Runs one event. Returns false if there is none, or the run has failed. */
  public boolean step() {
    return stepBy(NEVER);
  }

  public void runUntilQuiet() {
    boolean busy = true;
    while (busy) {
      busy = step();
    }
  }

  public void runFor(Duration span) {
    runUntil(() -> false, span);
  }

  /** Stops at the first step after which the condition holds, and says whether there was one. */
  public boolean runUntil(BooleanSupplier condition, Duration limit) {
    long deadline = nowNanos() + limit.toNanos();
    while (!condition.getAsBoolean()) {
      if (!stepBy(deadline)) {
        if (engine.failure() == null) {
          engine.queue.skipTo(deadline);
        }
        return condition.getAsBoolean();
      }
    }
    return true;
  }

  public Setup setup() {
    return setup;
  }

  public SimProcess process(NodeId id) {
    return engine.process(id);
  }

  public SimProcess process(String name) {
    return process(setup.node(name));
  }

  public Network network() {
    return engine.network;
  }

  /** The whole state, as an invariant sees it. */
  public Invariant.World world() {
    return engine;
  }

  /** Only a {@link Monitored} algorithm has one. */
  public Monitor monitor() {
    return Objects.requireNonNull(engine.monitor());
  }

  /** True time since the run began. */
  public long nowNanos() {
    return engine.nowNanos();
  }

  /** How many events have run. Another thread may read it, as a rough sign of progress. */
  public long steps() {
    return engine.steps();
  }

  public Optional<String> failure() {
    return Optional.ofNullable(engine.failure());
  }

  /** How many of each type have been sent so far. */
  public Map<String, Long> messages() {
    return engine.tally.byType();
  }

  /** One from each process that could answer: it is up, and not paused. */
  public List<Report> reports() {
    return engine.reports();
  }

  private boolean stepBy(long deadline) {
    if (engine.steps() >= stepLimit && isRunaway()) {
      engine.fail(
          String.format(
              Locale.ROOT,
              "The run had not ended after %,d steps. Look for a rule that fires for ever, or"
                  + " raise --max-steps.",
              engine.steps()));
    }
    return engine.step(deadline);
  }

  private boolean isRunaway() {
    return engine.monitor() == null
        || engine.steps() - stepLimit > nowNanos() / NANOS_PER_STEP_OF_ENDLESS_RUN;
  }

  private void awaitProgress(Duration patience) {
    Monitor monitor = monitor();
    monitor.demandProgress();
    if (!runUntil(() -> monitor.awaited().isEmpty(), patience)) {
      engine.fail(
          "No progress: after %s without a new fault, the run still awaits %s."
              .formatted(Durations.format(patience), monitor.awaited().orElseThrow()));
    }
  }

  private Outcome judge(List<Report> reports) {
    String failure = engine.failure();
    if (failure != null) {
      return Outcome.failed(failure);
    }
    if (engine.monitor() != null) {
      return monitor().conclude(reports);
    }
    return Judge.quietRun(setup, reports, historian == null ? null : historian::conclude);
  }

  /** The choices that are made before a run begins. */
  public static final class Builder {
    final Setup setup;
    final List<Consumer<Step>> readers = new ArrayList<>();
    long seed = 1;
    long stepLimit;
    boolean fifo;
    boolean faults;
    Duration leastLatency = Duration.ofNanos(100_000);
    Duration mostLatency = Duration.ofNanos(1_900_000);
    List<Invariant> invariants;
    BiConsumer<NodeId, Record> audience = (process, announcement) -> {};

    private Builder(Setup setup) {
      this.setup = setup;
      invariants = setup.algorithm().invariants().stream().filter(Invariant::promised).toList();
    }

    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** Processes start in listed order, and the oldest message is always delivered first. */
    public Builder fifo() {
      fifo = true;
      return latency(Duration.ofMillis(1), Duration.ofMillis(1));
    }

    public Builder latency(Duration least, Duration most) {
      leastLatency = least;
      mostLatency = most;
      return this;
    }

    /** Makes {@link #run} inject, at random, the faults that the algorithm says it tolerates. */
    public Builder faults() {
      if (setup.algorithm().tolerates().isEmpty()) {
        throw new InputException(
            setup.algorithm().name()
                + " assumes that nothing fails, so there is no fault to inject; leave out --faults,"
                + " or break it on purpose with a scenario and `caucus play`.");
      }
      faults = true;
      return this;
    }

    /** Adds a reader of every step, with variables. It must not disturb the run. */
    public Builder steps(Consumer<Step> reader) {
      readers.add(reader);
      return this;
    }

    /** Adds a listener that hears each announcement once it has passed the save barrier. */
    public Builder onAnnouncement(BiConsumer<NodeId, Record> listener) {
      audience = audience.andThen(listener);
      return this;
    }

    /** Checks these in place of those that the algorithm promises. */
    public Builder invariants(List<Invariant> chosen) {
      invariants = chosen;
      return this;
    }

    /** After this many steps the run counts as one that never ends. 0 chooses by its size. */
    public Builder stepLimit(long steps) {
      stepLimit = steps;
      return this;
    }

    /** Throws {@link InputException} if the algorithm cannot even make its machines. */
    public Simulation build() {
      try {
        return new Simulation(this);
      } catch (InputException e) {
        throw e;
      } catch (RuntimeException e) {
        throw new InputException(Failures.in("Setting up " + setup.algorithm().name(), e), e);
      }
    }
  }
}
