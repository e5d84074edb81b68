package dev.caucus.machine;

/** Marks an announcement that a daemon logs and that {@code caucus events} shows. */
public interface Noteworthy {
  /** One word, such as suspicion or lock-lost. */
  String kind();

  /** What happened and why. */
  String sentence();
}
