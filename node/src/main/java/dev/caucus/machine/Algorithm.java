package dev.caucus.machine;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * All that a host needs to know of an algorithm. An implementation has no state, and has a public
 * constructor without arguments. For an election, implement {@link Election}.
 */
public interface Algorithm {
  /** As typed on the command line. */
  String name();

  /** One line for help and error texts. */
  default String summary() {
    return name();
  }

  Shape shape();

  /** The sealed interface that the machines' messages implement. */
  Class<?> messageType();

  Machine<?> newMachine(Place place);

  /**
   * Whether the run has reached its goal, judged once nothing is in flight and no timer is set. A
   * run that is quiet and has not ended is deadlocked.
   *
   * @param reports one from each process that is up, helpers too, in listed order
   */
  boolean hasEnded(Setup setup, List<Report> reports);

  /** Judges a run that has ended, and puts its result together. */
  default Outcome conclude(Setup setup, List<Report> reports) {
    return Outcome.OK;
  }

  default List<Invariant> invariants() {
    return List.of();
  }

  /** The record that {@link Machine#output} returns. */
  default Optional<Class<? extends Record>> outputType() {
    return Optional.empty();
  }

  default List<Parameter<?>> parameters() {
    return List.of();
  }

  /** Throws {@link InputException} if the settings do not fit the network. */
  default void validate(Setup setup) {}

  default List<NodeId> defaultInitiators(Setup setup) {
    return setup.nodes();
  }

  /** Whether this process gets a start event. */
  default boolean starts(Setup setup, NodeId process) {
    return setup.isInitiator(process);
  }

  /** Names of processes that the algorithm needs beside the topology's nodes. */
  default List<String> helpers(Setup setup) {
    return List.of();
  }

  /** The words that {@link Machine#onInput} takes from a script or a scenario. */
  default List<String> actions() {
    return List.of();
  }

  /** Inputs to give one by one, each when the run has gone quiet after the one before. */
  default List<Input> script(Setup setup) {
    return List.of();
  }

  /** One that tolerates crashes spans dead nodes too, and keeps running after it has ended. */
  default Set<Fault> tolerates() {
    return Set.of();
  }

  /** Whether a search for faults may strike this process. */
  default boolean mayFail(Setup setup, NodeId process) {
    return !process.isHelper();
  }

  default Timing timing() {
    return Timing.ASYNCHRONOUS;
  }

  /** The most messages that theory allows for a run without faults. */
  default Optional<Bound> bound(Setup setup) {
    return Optional.empty();
  }

  /** One of {@link #actions}, for one process. */
  record Input(NodeId node, String action) {}

  /** A formula such as "N(N+3)/2", and its value for one setup. */
  record Bound(String formula, double messages) {}

  /** What an algorithm assumes of time, which tells the checker when a timer may fire. */
  enum Timing {
    /** A timer may fire at any moment. */
    ASYNCHRONOUS,
    /** A timer outlasts any exchange of messages, and the shortest of those set fires first. */
    TIMEOUTS,
    /** Machines read their clocks and never go quiet, so only a bounded search is possible. */
    CLOCKS
  }
}
