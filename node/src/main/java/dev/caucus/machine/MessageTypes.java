package dev.caucus.machine;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The types of an algorithm's messages, and their names as textbooks print them. */
public final class MessageTypes {
  private static final ClassValue<String> NAMES =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
          return type.getSimpleName()
              .replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_")
              .toUpperCase(Locale.ROOT);
        }
      };

  private MessageTypes() {}

  /** BE_CANDIDATE for a record named BeCandidate. */
  public static String name(Class<?> type) {
    return NAMES.get(type);
  }

  /** The records under a sealed interface, in the order of its permits list. */
  public static List<Class<?>> under(Class<?> root) {
    if (root.isRecord()) {
      return List.of(root);
    }
    if (!root.isSealed()) {
      throw new InputException(
          root.getName() + " cannot be sent; make it a record, or a sealed interface of records.");
    }
    return Arrays.stream(root.getPermittedSubclasses())
        .flatMap(permitted -> under(permitted).stream())
        .distinct()
        .toList();
  }
}
