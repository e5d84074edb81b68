package dev.caucus.check;

import java.time.Duration;

/**
 * How far a search has come.
 *
 * @param states distinct states of the whole run
 * @param endings how often the end of a run was reached and judged
 * @param depth the number of steps up to which every run has been seen; for an algorithm that reads
 *     clocks, the number of departures from the punctual schedule
 */
public record Progress(long states, long transitions, long endings, int depth, Duration elapsed) {}
