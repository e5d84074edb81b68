package dev.caucus.machine;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people type them: 250ms, 1.5s, 2m, 1h. */
public final class Durations {
  private static final Pattern SYNTAX = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(us|ms|s|m|h|d)");
  private static final Map<String, Duration> UNITS =
      Map.of(
          "us", Duration.ofNanos(1000),
          "ms", Duration.ofMillis(1),
          "s", Duration.ofSeconds(1),
          "m", Duration.ofMinutes(1),
          "h", Duration.ofHours(1),
          "d", Duration.ofDays(1));
  private static final Duration LONGEST = Duration.ofDays(3650);

  private Durations() {}

  public static Duration parse(String text) {
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    Matcher parts = SYNTAX.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new InputException(
          "'" + text + "' is not a duration; give a number and a unit, as in 250ms, 1.5s or 2m.");
    }
    long unitNanos = UNITS.getOrDefault(parts.group(2), Duration.ZERO).toNanos();
    BigDecimal nanos = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unitNanos));
    if (nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) > 0) {
      throw new InputException("'" + text + "' is over ten years; give a shorter duration.");
    }
    return Duration.ofNanos(nanos.longValue());
  }

  /** Exact, and in a form that {@link #parse} reads back. */
  public static String format(Duration duration) {
    boolean inSeconds = duration.compareTo(Duration.ofSeconds(1)) >= 0;
    BigDecimal amount = BigDecimal.valueOf(duration.toNanos(), inSeconds ? 9 : 6);
    return amount.stripTrailingZeros().toPlainString() + (inSeconds ? "s" : "ms");
  }
}
