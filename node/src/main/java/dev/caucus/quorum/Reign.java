package dev.caucus.quorum;

/** A voter leads in this term until its host's clock shows {@code untilNanos}. */
public record Reign(long term, long untilNanos) {}
