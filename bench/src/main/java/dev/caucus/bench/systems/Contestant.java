package dev.caucus.bench.systems;

import dev.caucus.bench.clients.Contender;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import java.io.IOException;
import java.util.List;

/** A system with its settings. Its {@code toString} names both. */
public interface Contestant {
  /** The member at that position, not yet started. Each port is the first of three. */
  Child member(Rig rig, List<Integer> ports, int position) throws IOException;

  /** What an operator must do, once the members are starting, to make a cluster of them. */
  default void found(Rig rig, List<Integer> ports) {}

  /** A regular expression for the line with which a member says that it now leads. */
  String claim();

  /** The same for the line that shows it to be in touch with the others. */
  String greeting();

  /** A system that has locks. */
  interface WithLocks extends Contestant {
    Contender contender(Rig rig, int port);

    default boolean hasSemaphore() {
      return true;
    }
  }

  /** A system whose command line runs a job under a lock. */
  interface WithCommand extends WithLocks {
    /** The job's words are still to be added. */
    Child lockCommand(Rig rig, int port, String lock);
  }
}
