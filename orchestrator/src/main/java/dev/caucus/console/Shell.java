package dev.caucus.console;

/** For commands that we print and users paste. */
public final class Shell {
  private Shell() {}

  /** The text as one word that a shell leaves as it is. */
  public static String quote(String text) {
    return text.matches("[\\w@%+=:,./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
