package dev.caucus.machine;

import java.time.Duration;
import java.util.function.Function;

/**
 * A setting of an algorithm. The command line offers it as {@code --name LABEL}.
 *
 * @param parser throws {@link InputException} for text that it cannot use
 */
public record Parameter<T>(
    String name, String label, String description, String defaultText, Function<String, T> parser) {

  /** How long the failure detector waits for an answer. See {@link Machine#watch}. */
  public static final Parameter<Duration> SUSPECT_AFTER =
      duration(
          "suspect-after",
          "How long a leader may stay silent before it is suspected.",
          "500ms",
          Duration.ofMillis(10));

  public static Parameter<Duration> duration(
      String name, String description, String defaultText, Duration least) {
    return new Parameter<>(
        name,
        "D",
        description,
        defaultText,
        text -> {
          Duration value = Durations.parse(text);
          if (value.compareTo(least) < 0) {
            throw new InputException(
                "--%s is %s; give at least %s.".formatted(name, text, Durations.format(least)));
          }
          return value;
        });
  }

  public static Parameter<Integer> count(
      String name, String description, int defaultValue, int least, int most) {
    return new Parameter<>(
        name,
        "N",
        description,
        Integer.toString(defaultValue),
        text -> {
          long value = text.matches("\\d{1,18}") ? Long.parseLong(text) : Long.MIN_VALUE;
          if (value < least || value > most) {
            throw new InputException(
                "--%s is '%s'; give a whole number from %s to %s."
                    .formatted(name, text, least, most));
          }
          return (int) value;
        });
  }
}
