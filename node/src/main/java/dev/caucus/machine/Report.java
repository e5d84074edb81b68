package dev.caucus.machine;

import org.jspecify.annotations.Nullable;

/** What one running process says of itself. */
public record Report(NodeId node, @Nullable NodeId leader, @Nullable Record output) {}
