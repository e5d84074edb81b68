package dev.caucus.quorum;

/** One attempt to lead. The boot id keeps a restarted node from inheriting it. */
public record Claim(long term, long bootId) {}
