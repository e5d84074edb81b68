package dev.caucus.topology;

import static java.util.stream.Collectors.joining;

import dev.caucus.machine.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Refuses a disconnected graph, and says what its parts are. */
final class Connectivity {
  private static final int COMPONENTS_SHOWN = 20;
  private static final int NAMES_SHOWN = 8;

  private Connectivity() {}

  static void check(List<String> names, Links links) {
    int[] componentOf = links.components(names.size());
    int[] roots = IntStream.range(0, names.size()).filter(i -> componentOf[i] == i).toArray();
    if (roots.length == 1) {
      return;
    }
    String shown =
        Arrays.stream(roots)
            .limit(COMPONENTS_SHOWN)
            .mapToObj(root -> describe(root, componentOf, names))
            .collect(joining(", "));
    throw new InputException(
        String.format(
            Locale.ROOT,
            "The graph is disconnected, with %,d components: %s%s. Link them, or keep only one.",
            roots.length,
            shown,
            remainder(roots.length, COMPONENTS_SHOWN)));
  }

  private static String describe(int root, int[] componentOf, List<String> names) {
    int[] members = IntStream.range(0, names.size()).filter(i -> componentOf[i] == root).toArray();
    return Arrays.stream(members)
        .limit(NAMES_SHOWN)
        .mapToObj(names::get)
        .collect(joining(", ", "{", remainder(members.length, NAMES_SHOWN) + "}"));
  }

  private static String remainder(int count, int shown) {
    return count <= shown ? "" : String.format(Locale.ROOT, " and %,d more", count - shown);
  }
}
