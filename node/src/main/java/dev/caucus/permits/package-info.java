/** K permits for each named lock, safe under crashes. The rules are in docs/protocols.md. */
@NullMarked
package dev.caucus.permits;

import org.jspecify.annotations.NullMarked;
