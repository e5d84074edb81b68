/** The simulator: a seeded event queue in virtual time, with faults that are scripted or random. */
@NullMarked
package dev.caucus.sim;

import org.jspecify.annotations.NullMarked;
