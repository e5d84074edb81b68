/** How records and topologies travel as bytes. */
@NullMarked
package dev.caucus.wire;

import org.jspecify.annotations.NullMarked;
