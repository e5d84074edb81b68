package dev.caucus.client;

/**
 * The node that leads the cluster.
 *
 * @param term rises with each election
 * @param address HOST:PORT, as the other nodes reach it
 */
public record Leader(String name, long term, String address) {}
