package dev.caucus.check;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Suspicion;
import dev.caucus.machine.Watch;
import java.util.List;

/** Something that can happen to one process. */
sealed interface Event {
  /** The events that carry nothing. */
  enum Simple implements Event {
    START,
    CRASH,
    RESTART,
    PAUSE,
    RESUME,
    /** Every link between the process and the others is cut. */
    ISOLATE,
    RECONNECT
  }

  /** The oldest message of the channel from that process arrives. */
  record Receive(NodeId from, Record message) implements Event {}

  /** The message at that position of the channel is lost; the oldest is at 0. */
  record Lose(NodeId from, int position) implements Event {}

  record Fire(Enum<?> timer) implements Event {}

  record Suspect(Suspicion suspicion) implements Event {
    static Suspect of(Watch watch, Suspicion.Cause cause, List<NodeId> crashed) {
      return new Suspect(new Suspicion(watch.peer(), cause, crashed));
    }
  }

  record Input(String action) implements Event {}
}
