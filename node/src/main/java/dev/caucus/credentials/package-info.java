/** A cluster's own certificate authority, and the bundles that it issues. */
@NullMarked
package dev.caucus.credentials;

import org.jspecify.annotations.NullMarked;
