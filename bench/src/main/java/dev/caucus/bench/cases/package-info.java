/** The measurements, each written once for all systems. */
@NullMarked
package dev.caucus.bench.cases;

import org.jspecify.annotations.NullMarked;
