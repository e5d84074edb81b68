package dev.caucus.tracefile;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plain values as people read them. */
final class ValueText {
  private ValueText() {}

  static String of(@Nullable Object value) {
    return switch (value) {
      case null -> "none";
      case List<?> list -> list.stream().map(ValueText::of).collect(joining(", ", "[", "]"));
      case Map<?, ?> map -> "{" + entries(map, ": ") + "}";
      default -> value.toString();
    };
  }

  /** END, VALUE(5), or VOTE(term=3, granted=true): a lone field needs no name. */
  static String ofMessage(String type, Map<String, @Nullable Object> fields) {
    return switch (fields.size()) {
      case 0 -> type;
      case 1 -> type + "(" + of(fields.values().iterator().next()) + ")";
      default -> type + "(" + entries(fields, "=") + ")";
    };
  }

  /** "state: asleep -> candidate", or for a map "routes[P0]: none -> 4". */
  static String ofChange(String variable, @Nullable Object before, @Nullable Object after) {
    if (before instanceof Map<?, ?> old && after instanceof Map<?, ?> current) {
      List<String> differences =
          Stream.concat(old.keySet().stream(), current.keySet().stream())
              .filter(key -> !Objects.equals(old.get(key), current.get(key)))
              .distinct()
              .map(key -> arrow(variable + "[" + key + "]", old.get(key), current.get(key)))
              .toList();
      if (!differences.isEmpty()) {
        return String.join("; ", differences);
      }
    }
    return arrow(variable, before, after);
  }

  private static String arrow(String name, @Nullable Object before, @Nullable Object after) {
    return name + ": " + of(before) + " -> " + of(after);
  }

  private static String entries(Map<?, ?> map, String between) {
    return map.entrySet().stream()
        .map(entry -> entry.getKey() + between + of(entry.getValue()))
        .collect(joining(", "));
  }
}
