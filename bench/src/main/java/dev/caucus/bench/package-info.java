/** Caucus beside its peers, each member a process on loopback. */
@NullMarked
package dev.caucus.bench;

import org.jspecify.annotations.NullMarked;
