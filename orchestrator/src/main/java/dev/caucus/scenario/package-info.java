/** Scenarios: short texts of runs, faults and expectations, played simulated or live. */
@NullMarked
package dev.caucus.scenario;

import org.jspecify.annotations.NullMarked;
