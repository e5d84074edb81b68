package dev.caucus.cli;

import dev.caucus.console.Json;
import dev.caucus.v1.Event;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event as a line of text and as JSON. */
final class EventLines {
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneId.systemDefault());

  private EventLines() {}

  static String clock(Instant time) {
    return CLOCK.format(time);
  }

  static String line(Event event) {
    return String.format(
        Locale.ROOT,
        "%s  %-6s  %-10s  %s",
        clock(time(event)),
        event.getNode(),
        event.getKind(),
        event.getSentence());
  }

  static Map<String, @Nullable Object> json(Event event) {
    return Json.object(
        "time", time(event),
        "node", event.getNode(),
        "kind", event.getKind(),
        "algorithm", event.getAlgorithm().isEmpty() ? null : event.getAlgorithm(),
        "message", event.getSentence(),
        "leader", event.getLeader().isEmpty() ? null : event.getLeader(),
        "failoverMs", event.hasFailoverMicros() ? event.getFailoverMicros() / 1e3 : null);
  }

  static Instant time(Event event) {
    return Instant.EPOCH.plus(event.getEpochMicros(), ChronoUnit.MICROS);
  }
}
