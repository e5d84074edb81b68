/** Many simulated runs: over seeds on one network, and over sizes beside the bound. */
@NullMarked
package dev.caucus.sweep;

import org.jspecify.annotations.NullMarked;
