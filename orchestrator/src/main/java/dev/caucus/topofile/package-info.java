/** Reads the topology that a user names: a generator, or a GraphML, GML, DOT or CSV file. */
@NullMarked
package dev.caucus.topofile;

import org.jspecify.annotations.NullMarked;
