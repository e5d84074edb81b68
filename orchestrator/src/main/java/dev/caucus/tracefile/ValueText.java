package dev.caucus.tracefile;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Plain values as people read them. */
public final class ValueText {
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  private ValueText() {}

  public static String of(@Nullable Object value) {
    return switch (value) {
      case null -> "none";
      case List<?> list -> list.stream().map(ValueText::of).collect(joining(", ", "[", "]"));
      case Map<?, ?> map -> "{" + entries(map, ": ") + "}";
      default -> value.toString();
    };
  }

  /** END, VALUE(5), or VOTE(term=3, granted=true): a lone field needs no name. */
  public static String ofMessage(String type, Map<String, @Nullable Object> fields) {
    return switch (fields.size()) {
      case 0 -> type;
      case 1 -> type + "(" + of(fields.values().iterator().next()) + ")";
      default -> type + "(" + entries(fields, "=") + ")";
    };
  }

  /** Replaces the characters that would break a line, reorder it or command a terminal. */
  public static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll("\uFFFD");
  }

  private static String entries(Map<?, ?> map, String between) {
    return map.entrySet().stream()
        .map(entry -> entry.getKey() + between + of(entry.getValue()))
        .collect(joining(", "));
  }
}
