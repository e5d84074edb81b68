package dev.caucus.job;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command, and the terms on which it gets its lock.
 *
 * @param timeout null to wait for ever, and zero not to wait
 * @param holdAtLeast counted from the grant
 * @param outputToStderr keeps the command off standard output
 */
public record Job(
    String lock,
    int permits,
    @Nullable Duration timeout,
    Duration holdAtLeast,
    List<String> command,
    boolean outputToStderr) {}
