package dev.caucus.tracefile;

import static java.util.stream.Collectors.joining;

import dev.caucus.machine.Algorithm;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plain values as people read them. */
public final class ValueText {
  private static final int LABEL_VALUE_CHARACTERS = 8;
  private static final Pattern SYMBOL_K = Pattern.compile("(?<![a-z])k(?![a-z])");

  private ValueText() {}

  public static String of(@Nullable Object value) {
    return switch (value) {
      case null -> "none";
      case List<?> list -> list.stream().map(ValueText::of).collect(joining(", ", "[", "]"));
      case Map<?, ?> map -> "{" + entries(map, ": ") + "}";
      default -> value.toString();
    };
  }

  /** What to say after a bound, if its formula has a k. */
  public static String legend(Algorithm.Bound bound, int initiators) {
    return SYMBOL_K.matcher(bound.formula()).find()
        ? String.format(
            Locale.ROOT, ", for k = %,d initiator%s", initiators, initiators == 1 ? "" : "s")
        : "";
  }

  /** END, VALUE(5), or VOTE(term=3, granted=true): a lone field needs no name. */
  static String ofMessage(String type, Map<String, @Nullable Object> fields) {
    return switch (fields.size()) {
      case 0 -> type;
      case 1 -> type + "(" + of(fields.values().iterator().next()) + ")";
      default -> type + "(" + entries(fields, "=") + ")";
    };
  }

  /** "DIST P1, 3": the type, and the field "value" or else as many as fit on a small label. */
  public static String ofLabel(String type, Map<String, @Nullable Object> fields) {
    String shown = "";
    Object main = fields.get("value");
    for (Object value : main == null ? fields.values() : List.of(main)) {
      if (value instanceof Map) {
        // A later field alone would pass for the message's main value.
        break;
      } else if (value instanceof String || value instanceof Number) {
        String longer = shown.isEmpty() ? of(value) : shown + ", " + of(value);
        if (longer.length() > LABEL_VALUE_CHARACTERS) {
          break;
        }
        shown = longer;
      }
    }
    return shown.isEmpty() ? type : type + " " + shown;
  }

  /** "state: asleep -> candidate", or inside maps and lists "routes[P0][cost]: 6 -> 4". */
  static String ofChange(String variable, @Nullable Object before, @Nullable Object after) {
    if (before instanceof Map<?, ?> old && after instanceof Map<?, ?> current) {
      List<String> differences =
          Stream.concat(old.keySet().stream(), current.keySet().stream())
              .filter(key -> !Objects.equals(old.get(key), current.get(key)))
              .distinct()
              .map(key -> ofChange(variable + "[" + key + "]", old.get(key), current.get(key)))
              .toList();
      if (!differences.isEmpty()) {
        return String.join("; ", differences);
      }
    }
    if (before instanceof List<?> old
        && after instanceof List<?> current
        && old.size() > 2
        && old.size() == current.size()) {
      int[] places =
          IntStream.range(0, old.size())
              .filter(i -> !Objects.equals(old.get(i), current.get(i)))
              .toArray();
      if (places.length == 1) {
        return ofChange(
            variable + "[" + places[0] + "]", old.get(places[0]), current.get(places[0]));
      }
    }
    return variable + ": " + of(before) + " -> " + of(after);
  }

  private static String entries(Map<?, ?> map, String between) {
    return map.entrySet().stream()
        .map(entry -> entry.getKey() + between + of(entry.getValue()))
        .collect(joining(", "));
  }
}
