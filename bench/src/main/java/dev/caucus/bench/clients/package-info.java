/** Client processes that take locks, and each system's library behind them. */
@NullMarked
package dev.caucus.bench.clients;

import org.jspecify.annotations.NullMarked;
