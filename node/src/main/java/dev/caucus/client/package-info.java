/**
 * The Java client: locks, permits and leadership for applications. Start at {@link
 * dev.caucus.client.LockClient}.
 */
@NullMarked
package dev.caucus.client;

import org.jspecify.annotations.NullMarked;
