/** Processes, ports and figures. */
@NullMarked
package dev.caucus.bench.rig;

import org.jspecify.annotations.NullMarked;
