package dev.caucus.machine;

import org.jspecify.annotations.Nullable;

/**
 * How the viewer draws a process.
 *
 * @param state one word, such as asleep, candidate, beaten, follower, leader, waiting or inside
 * @param parent where its arrow in a tree points
 */
public record Appearance(String state, @Nullable NodeId parent, int tokens) {
  public static Appearance of(String state) {
    return new Appearance(state, null, 0);
  }
}
