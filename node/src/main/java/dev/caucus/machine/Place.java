package dev.caucus.machine;

/** Where a machine stands: in which run, as which process, and on which host. */
public record Place(Setup setup, NodeId self, Host host) {}
