package dev.caucus.quorum;

import dev.caucus.machine.NodeId;
import org.jspecify.annotations.Nullable;

/**
 * Where a node stands at one moment.
 *
 * @param term that of the latest leader that the node has known, or 0
 * @param ready a voter can grant permits now; any other node hears the leader
 * @param promised the term of the saved {@link Promise}, or 0 if there is none
 * @param relearning it has lost its disk, and casts no vote yet (A9)
 */
public record Standing(
    @Nullable NodeId leader,
    long term,
    boolean voter,
    boolean ready,
    long promised,
    boolean relearning,
    boolean draining) {}
