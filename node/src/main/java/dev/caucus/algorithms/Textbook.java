package dev.caucus.algorithms;

import dev.caucus.machine.Algorithm;
import java.util.List;

/** The registry of textbook algorithms. */
public final class Textbook {
  private static final List<Algorithm> ALL =
      List.of(
          new ChangRoberts(),
          new Krakowiak(),
          new Franklin(),
          new Complete(),
          new Extinction(),
          new Bully(),
          new Star(),
          new ProbeEcho(),
          new Routes(),
          new Puzzle(),
          new KTrees());

  private Textbook() {}

  /** The elections first, in the order in which a course would teach them. */
  public static List<Algorithm> all() {
    return ALL;
  }
}
