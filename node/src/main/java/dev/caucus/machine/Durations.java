package dev.caucus.machine;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people type them: 250ms, 1.5s, 2m, 1h. BigDecimal would slow every start. */
public final class Durations {
  private static final Pattern SYNTAX = Pattern.compile("(\\d+)(\\.\\d+|) ?(us|ms|s|m|h|d)");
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
    long unitNanos = UNITS.getOrDefault(parts.group(3), Duration.ZERO).toNanos();
    double whole = Double.parseDouble(parts.group(1));
    double fraction = Double.parseDouble("0" + parts.group(2));
    if ((whole + fraction) * unitNanos > (double) LONGEST.toNanos()) {
      throw new InputException("'" + text + "' is over ten years; give a shorter duration.");
    }
    // Apart, each is exact in a double.
    return Duration.ofNanos(((long) whole) * unitNanos + Math.round(fraction * unitNanos));
  }

  /** Exact, and in a form that {@link #parse} reads back. */
  public static String format(Duration duration) {
    if (duration.isNegative()) {
      return "-" + format(duration.negated());
    }
    boolean inSeconds = duration.toSeconds() >= 1;
    long unitNanos = inSeconds ? 1_000_000_000 : 1_000_000;
    String decimals = Long.toString(unitNanos + duration.toNanos() % unitNanos).substring(1);
    String fraction = ("." + decimals).replaceFirst("\\.?0*$", "");
    return duration.toNanos() / unitNanos + fraction + (inSeconds ? "s" : "ms");
  }
}
