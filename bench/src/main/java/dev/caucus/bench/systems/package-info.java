/** How each system is started, and how its log shows who leads. */
@NullMarked
package dev.caucus.bench.systems;

import org.jspecify.annotations.NullMarked;
