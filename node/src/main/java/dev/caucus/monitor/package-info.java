/** Health, readiness and metrics over HTTP, for probes and Prometheus. */
@NullMarked
package dev.caucus.monitor;

import org.jspecify.annotations.NullMarked;
