package dev.caucus.machine;

/** Marks a message that message counts leave out, such as bookkeeping for a failure detector. */
public interface Uncounted {}
