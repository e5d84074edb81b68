/** Mutual TLS connections, and ordered streams between processes. */
@NullMarked
package dev.caucus.transport;

import org.jspecify.annotations.NullMarked;
