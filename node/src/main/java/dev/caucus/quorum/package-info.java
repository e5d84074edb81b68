/** Quorum bully: a leader that a majority backs with leases. The rules are in docs/protocols.md. */
@NullMarked
package dev.caucus.quorum;

import org.jspecify.annotations.NullMarked;
