package dev.caucus.machine;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a finished run came to.
 *
 * @param problem a sentence on what went wrong, or null if all is well
 * @param result the {@code result} of the JSON output, as a {@link Values#plain} value
 * @param tables the same for people
 */
public record Outcome(@Nullable String problem, Map<String, ?> result, List<Table> tables) {
  public static final Outcome OK = new Outcome(null, Map.of(), List.of());

  public static Outcome failed(String problem) {
    return new Outcome(problem, Map.of(), List.of());
  }

  public boolean ok() {
    return problem == null;
  }

  /** Rows under a title. With no columns it is just the title, as a line of text. */
  public record Table(String title, List<String> columns, List<List<String>> rows) {}
}
