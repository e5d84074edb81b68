package dev.caucus.view;

import org.jspecify.annotations.Nullable;

/** The messages that one algorithm sent at one size of one family of topologies. */
record SweepRow(
    String algorithm,
    String topology,
    double nodes,
    double runs,
    double best,
    double mean,
    double worst,
    @Nullable Double bound,
    String formula) {}
