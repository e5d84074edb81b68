/** Makes topologies from names and links, or from a generator such as ring:8. */
@NullMarked
package dev.caucus.topology;

import org.jspecify.annotations.NullMarked;
