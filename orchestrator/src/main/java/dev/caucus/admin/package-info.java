/** What operators do to locks: list them, revoke them, and drain a node of them. */
@NullMarked
package dev.caucus.admin;

import org.jspecify.annotations.NullMarked;
