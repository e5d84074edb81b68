package dev.caucus.scenario;

import dev.caucus.machine.NodeId;

/** The step in which a process has sent, or received, so many messages of one type. */
public record Trigger(NodeId process, boolean received, long count, String type) {}
