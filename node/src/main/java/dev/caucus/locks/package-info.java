/** Serves a node's permits machine to applications and operators. */
@NullMarked
package dev.caucus.locks;

import org.jspecify.annotations.NullMarked;
