package dev.caucus.machine;

import org.jspecify.annotations.Nullable;

/**
 * How the viewer draws a process.
 *
 * @param state one word, such as asleep, candidate, beaten, follower, leader, waiting or inside
 * @param parent where its arrow in a tree points
 * @param caption a few words to write beside it; if empty, the viewer chooses some variables
 */
public record Appearance(String state, @Nullable NodeId parent, int tokens, String caption) {
  public Appearance(String state, @Nullable NodeId parent, int tokens) {
    this(state, parent, tokens, "");
  }

  public static Appearance of(String state) {
    return new Appearance(state, null, 0);
  }

  public Appearance withCaption(String words) {
    return new Appearance(state, parent, tokens, words);
  }
}
