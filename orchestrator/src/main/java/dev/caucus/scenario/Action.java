package dev.caucus.scenario;

import dev.caucus.machine.NodeId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a scenario does to a run. */
public sealed interface Action {
  /** What can be done to one process. Each is written as its name. */
  enum Verb {
    CRASH,
    RESTART,
    WIPE,
    PAUSE,
    RESUME,
    HOLD,
    RELEASE,
    MISLEAD
  }

  record OnProcesses(Verb verb, List<NodeId> processes) implements Action {}

  /** The player looks the leader up when the time has come. */
  record OnLeader(Verb verb) implements Action {}

  record Tell(NodeId process, String action) implements Action {}

  record Partition(List<List<NodeId>> sides) implements Action {}

  record Cut(NodeId from, NodeId to) implements Action {}

  record Heal() implements Action {}

  /** Drops the messages that match, or keeps them back. A part that is null matches any. */
  record Intercept(boolean drop, @Nullable String type, @Nullable NodeId from, @Nullable NodeId to)
      implements Action {}

  /** Ends every interception. */
  record Deliver() implements Action {}
}
