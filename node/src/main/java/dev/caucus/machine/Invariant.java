package dev.caucus.machine;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Something that should hold in every state of a run.
 *
 * @param promised false for one that the algorithm is known to break; it is checked on request
 * @param violation gives a sentence on how a state breaks it, if it does
 */
public record Invariant(
    String name,
    String description,
    boolean promised,
    Function<World, Optional<String>> violation) {

  /** The whole state of a run, which only the simulator and the checker can see. */
  public interface World {
    Setup setup();

    /** The machines of the processes that have not crashed. They must not be changed. */
    List<Machine<?>> machines();

    List<Record> messagesInFlight();
  }
}
