package dev.caucus.check;

import dev.caucus.machine.NodeId;

/** One step of a schedule. The time is what the machines' clocks read. */
record Move(NodeId process, Event event, long timeNanos) {}
