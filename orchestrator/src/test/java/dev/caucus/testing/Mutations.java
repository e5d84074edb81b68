package dev.caucus.testing;

import java.util.List;
import java.util.Random;

/** Damages the text of a file in a few places. */
public final class Mutations {
  private static final List<String> FRAGMENTS =
      List.of(
          "\"",
          "\\",
          "[",
          "]",
          "{",
          "}",
          "<",
          ">",
          "&#",
          ";",
          ",",
          "\n",
          "#",
          "/*",
          "-",
          "e999",
          "\0",
          "\33",
          " subgraph ",
          "<graph>");

  private Mutations() {}

  public static String mutate(String clean, Random random) {
    StringBuilder text = new StringBuilder(clean);
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      int at = random.nextInt(text.length() + 1);
      int end = Math.min(text.length(), at + random.nextInt(40));
      switch (random.nextInt(5)) {
        case 0 -> text.delete(at, end);
        case 1 -> text.insert(random.nextInt(text.length() + 1), text.substring(at, end));
        case 2 -> text.insert(at, FRAGMENTS.get(random.nextInt(FRAGMENTS.size())));
        case 3 -> text.replace(at, at + 1, Character.toString(random.nextInt(256)));
        default -> text.setLength(at);
      }
    }
    return text.toString();
  }
}
