package dev.caucus.machine;

/**
 * Marks a message of the cluster's own service that may be large or come in floods. These travel on
 * a stream apart, so they keep their order only among themselves, and never delay a lease.
 */
public interface Bulk {}
