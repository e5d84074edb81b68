package dev.caucus.tracefile;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One JSON object of a trace. A field that is absent or null is empty, unless it is required. */
record Fields(Map<String, @Nullable Object> values) {

  /** Something is wrong in a line. The reader adds which line. */
  static final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Malformed(String cause) {
      super(cause);
    }
  }

  @SuppressWarnings("unchecked") // JSON keys are strings.
  static Fields of(@Nullable Object value, String what) {
    return new Fields(as(Map.class, value, what, "an object"));
  }

  boolean has(String name) {
    return values.get(name) != null;
  }

  String requiredText(String name) {
    return as(String.class, values.get(name), name, "text");
  }

  String text(String name) {
    return has(name) ? requiredText(name) : "";
  }

  @Nullable String textOrNull(String name) {
    return has(name) ? requiredText(name) : null;
  }

  long whole(String name) {
    return has(name) ? as(Long.class, values.get(name), name, "a whole number") : 0;
  }

  double number(String name) {
    return as(Number.class, values.get(name), name, "a number").doubleValue();
  }

  boolean flag(String name) {
    return as(Boolean.class, values.get(name), name, "true or false");
  }

  <E extends Enum<E>> E constant(String name, Class<E> type) {
    String word = requiredText(name);
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(word)) {
        return constant;
      }
    }
    String known = Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
    throw new Malformed("the %s '%s' is not one of %s".formatted(name, word, known));
  }

  Fields object(String name) {
    return has(name) ? of(values.get(name), name) : new Fields(Map.of());
  }

  Map<String, String> textByName(String name) {
    Fields object = object(name);
    Map<String, String> texts = new LinkedHashMap<>();
    object.values().keySet().forEach(key -> texts.put(key, object.requiredText(key)));
    return texts;
  }

  List<String> texts(String name) {
    return list(name).stream().map(item -> as(String.class, item, name, "a list of text")).toList();
  }

  List<Fields> objects(String name) {
    return list(name).stream().map(item -> of(item, name)).toList();
  }

  private List<?> list(String name) {
    return has(name) ? as(List.class, values.get(name), name, "a list") : List.of();
  }

  private static <T> T as(Class<T> type, @Nullable Object value, String name, String expected) {
    if (value == null || !type.isInstance(value)) {
      throw new Malformed("'%s' must be %s".formatted(name, expected));
    }
    return type.cast(value);
  }
}
