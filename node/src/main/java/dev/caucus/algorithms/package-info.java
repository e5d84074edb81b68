/** The textbook algorithms. In their headers N counts processes, E links and k initiators. */
@NullMarked
package dev.caucus.algorithms;

import org.jspecify.annotations.NullMarked;
