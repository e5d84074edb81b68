/** The host of real processes: it drives machines by gRPC, a clock and a disk. */
@NullMarked
package dev.caucus.daemon;

import org.jspecify.annotations.NullMarked;
