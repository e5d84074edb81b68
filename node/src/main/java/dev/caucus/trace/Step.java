package dev.caucus.trace;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One atomic action of one process, or one fault, as plain data. A list of steps is in causal
 * order: a process's steps keep their order, and a message is sent before it is received.
 *
 * @param node the process's name; empty for a fault of the network
 * @param timeNanos since the run began; on a live run by that process's own clock, so only a hint
 * @param message the id of the message that was received or lost, or else 0
 * @param detail the timer, the suspect, the input or the sides of a partition; or empty
 * @param rule what the machine called the rule that fired; or empty
 * @param changes the new value of each variable that changed; all of them on INIT and RESTART
 * @param look how the process is drawn from now on, if that changed
 */
public record Step(
    String node,
    long timeNanos,
    Kind kind,
    long message,
    String detail,
    String rule,
    Map<String, @Nullable Object> changes,
    @Nullable Look look,
    List<Sent> sent,
    List<Note> notes) {

  /** A step in which no machine ran. */
  public static Step fault(String node, long timeNanos, Kind kind, long message, String detail) {
    return new Step(
        node, timeNanos, kind, message, detail, "", Map.of(), null, List.of(), List.of());
  }

  /** What set the step off. */
  public enum Kind {
    /** The process's first values, before anything has happened. */
    INIT,
    START,
    RECEIVE,
    TIMER,
    SUSPECT,
    INPUT,
    CRASH,
    RESTART,
    PAUSE,
    RESUME,
    PARTITION,
    HEAL,
    /** A message that will never arrive. */
    LOSE
  }

  /** A message on its way. Its id is positive, and unique in the run. */
  public record Sent(
      long id, String to, String type, Map<String, @Nullable Object> fields, boolean counted) {}

  /** An announcement, named like a message: ENTER for a record named Enter. */
  public record Note(String type, Map<String, @Nullable Object> fields) {}

  /** A {@link dev.caucus.machine.Appearance}, with the parent by name. */
  public record Look(String state, @Nullable String parent, int tokens, String caption) {}
}
