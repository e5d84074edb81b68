package dev.caucus.machine;

/** Marks a value that traces show by its {@code toString}, not field by field. */
public interface Terse {}
