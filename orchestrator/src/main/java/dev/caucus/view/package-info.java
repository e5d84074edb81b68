/** The pages that show a trace, a sweep or the running cluster in a browser. */
@NullMarked
package dev.caucus.view;

import org.jspecify.annotations.NullMarked;
