package dev.caucus.sim;

import dev.caucus.machine.Driver;
import dev.caucus.machine.Failures;
import dev.caucus.machine.Invariant;
import dev.caucus.machine.Machine;
import dev.caucus.machine.Monitor;
import dev.caucus.machine.Monitored;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.trace.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state of one simulated run, and the loop that hands its events to its processes. */
final class Engine implements Monitor.Run {
  private static final int LARGEST_RUN_CHECKED_EVERY_STEP = 32;
  private static final int SMALLEST_RUN_PREFETCHED = 4096;
  private static final int START_TICKS = 20;
  private static final long CLOCK_ORIGIN_RANGE_NANOS = 1_000_000_000_000L;

  final EventQueue queue = new EventQueue();
  final SplittableRandom random;
  final Channels channels;
  final Network network;
  final Detector detector;
  final Journal journal;
  final Tally tally;
  final SortedSet<NodeId> down = new TreeSet<>();

  private final Setup setup;
  private final long seed;
  private final boolean fifo;
  private final SimProcess[] processes;
  private final List<Invariant> invariants;
  private final BiConsumer<NodeId, Record> audience;
  private final long mostInFlight = Limits.eventsInFlight();
  private @Nullable Monitor monitor;
  private @Nullable String failure;
  private boolean inHandler;
  private long lastMessageId;
  private long steps;
  private long nextInspection;
  private long announcements;

  Engine(Simulation.Builder options, Journal journal) {
    this.journal = journal;
    setup = options.setup;
    seed = options.seed;
    fifo = options.fifo;
    invariants = options.invariants;
    audience = options.audience;
    random = new SplittableRandom(seed);
    processes = new SimProcess[setup.processes().size()];
    tally = new Tally(setup.algorithm().messageType());
    channels =
        new Channels(
            queue, random.split(), processes.length, options.leastLatency, options.mostLatency);
    network = new Network(this, channels, random.split());
    detector = new Detector(this);
    if (processes.length >= SMALLEST_RUN_PREFETCHED) {
      queue.prefetchWith(new Prefetcher(processes, setup, channels));
    }
  }

  /** Makes the machines and schedules their starts. */
  void boot() {
    for (NodeId id : setup.processes()) {
      SimProcess process = new SimProcess(this, id);
      processes[id.index()] = process;
      process.boot();
      process.endStep(Step.Kind.INIT, 0, "");
      journal.flush();
    }
    for (SimProcess process : processes) {
      if (Driver.isStartPending(process.machine())) {
        queue.addAtTick(fifo ? 0 : random.nextInt(START_TICKS), new Start(process));
      }
    }
    if (setup.algorithm() instanceof Monitored monitored) {
      monitor = monitored.newMonitor(this);
    }
  }

  /** Runs the next event, unless the run has failed or there is none by the deadline. */
  boolean step(long deadline) {
    Event event = failure == null ? queue.poll(deadline) : null;
    if (event == null) {
      return false;
    }
    dispatch(event);
    return true;
  }

  void dispatch(Event event) {
    inHandler = true;
    try {
      event.target.accept(event);
    } catch (Flood e) {
      fail(e.sentence());
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      fail(Failures.inHandler(event.target.id(), e));
    }
    inHandler = false;
    if (journal.isRead()) {
      journal.flush();
    }
    if (++steps >= nextInspection) {
      inspect();
    }
  }

  /** An inspection reads the whole run, so a large one gets it only as often as is affordable. */
  void inspect() {
    boolean small = processes.length <= LARGEST_RUN_CHECKED_EVERY_STEP;
    nextInspection = steps + (small ? 1 : 4L * (processes.length + queue.size()));
    for (Invariant invariant : invariants) {
      if (failure == null) {
        try {
          invariant.violation().apply(this).ifPresent(this::fail);
        } catch (RuntimeException | AssertionError e) {
          fail(Failures.in("The invariant " + invariant.name(), e));
        }
      }
    }
  }

  Envelope seal(NodeId from, int to, Record message, int senderDepth) {
    if (queue.size() > mostInFlight) {
      throw new Flood(mostInFlight);
    }
    int depth = tally.count(message, senderDepth);
    return new Envelope(++lastMessageId, from, processes[to], message, depth);
  }

  void publish(NodeId process, Record announcement) {
    announcements++;
    if (monitor != null) {
      monitor.announced(process, announcement);
    }
    audience.accept(process, announcement);
  }

  void crashed(NodeId process) {
    down.add(process);
    if (monitor != null) {
      monitor.crashed(process);
    }
  }

  void restarted(NodeId process, boolean blank) {
    down.remove(process);
    if (monitor != null) {
      monitor.restarted(process, blank);
    }
  }

  void recordFault(String node, Step.Kind kind, long message, String detail) {
    if (journal.isRead()) {
      journal.fault(Step.fault(node, nowNanos(), kind, message, detail));
      if (!inHandler) {
        journal.flush();
      }
    }
  }

  SimProcess process(NodeId id) {
    return processes[id.index()];
  }

  List<Report> reports() {
    List<Report> reports = new ArrayList<>(processes.length);
    for (SimProcess process : processes) {
      if (process.isUp() && !process.isPaused()) {
        reports.add(process.machine().report());
      }
    }
    return reports;
  }

  @Nullable Monitor monitor() {
    return monitor;
  }

  @Nullable String failure() {
    return failure;
  }

  long steps() {
    return steps;
  }

  long announcements() {
    return announcements;
  }

  long lastMessageId() {
    return lastMessageId;
  }

  long jitterNanos() {
    return fifo ? 0 : random.nextLong(channels.longestLatencyNanos());
  }

  // Not drawn from the run's generator: a trace may read a clock first, and must change nothing.
  long clockOrigin(int index, int life) {
    return fifo
        ? 0
        : new SplittableRandom((seed * 1_000_003 + life) * 2_000_003 + index)
            .nextLong(-CLOCK_ORIGIN_RANGE_NANOS, CLOCK_ORIGIN_RANGE_NANOS);
  }

  @Override
  public Setup setup() {
    return setup;
  }

  @Override
  public List<Machine<?>> machines() {
    List<Machine<?>> machines = new ArrayList<>(processes.length);
    for (SimProcess process : processes) {
      if (process.isUp()) {
        machines.add(process.machine());
      }
    }
    return machines;
  }

  @Override
  public List<Record> messagesInFlight() {
    List<Record> messages = new ArrayList<>();
    Consumer<Event> collect =
        event -> {
          if (event instanceof Envelope envelope) {
            messages.add(envelope.message());
          }
        };
    queue.forEach(collect);
    network.forEachHeld(collect);
    for (SimProcess process : processes) {
      process.forEachWaitingEvent(collect);
    }
    return messages;
  }

  @Override
  public long nowNanos() {
    return queue.now();
  }

  @Override
  public long trueTimeOf(NodeId process, long clockValue) {
    return process(process).clock().trueTimeOf(clockValue);
  }

  @Override
  public void fail(String sentence) {
    if (failure == null) {
      failure = sentence;
    }
  }

  private static final class Start extends Event {
    Start(SimProcess target) {
      super(target);
    }

    @Override
    void happen() {
      target.start();
    }
  }

  /** Unwinds a handler that sends without end. */
  private static final class Flood extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final long limit;

    Flood(long limit) {
      this.limit = limit;
    }

    String sentence() {
      return String.format(
          Locale.ROOT,
          "Over %,d messages are in flight, which is all that the heap holds. Look for a rule that"
              + " multiplies messages, or use a smaller network.",
          limit);
    }
  }
}
