package dev.caucus.permits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caucus.permits.Request.Acquire;
import dev.caucus.topology.Names;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What is wrong with a request, in words for the person who made it. */
final class Admission {
  private Admission() {}

  /** Why no node could ever serve the request, or null. */
  static @Nullable String flaw(Acquire request) {
    String name = request.lock();
    if (name.isEmpty()) {
      return "The lock has no name; give it one.";
    }
    // On the wire, half a surrogate pair would turn into another name.
    if (!isAscii(name) && !UTF_8.newEncoder().canEncode(name)) {
      return "The lock name " + Names.quote(name) + " is not valid Unicode; choose another.";
    }
    if (name.length() > Limits.NAME_BYTES / 3 && name.getBytes(UTF_8).length > Limits.NAME_BYTES) {
      return String.format(
          Locale.ROOT,
          "The lock name %s is past the limit of %d bytes; shorten it.",
          Names.quote(name),
          Limits.NAME_BYTES);
    }
    if (request.permits() < 1 || request.permits() > Limits.PERMITS) {
      return String.format(
          Locale.ROOT,
          "A lock cannot have %,d permits; give a number from 1 to %,d.",
          request.permits(),
          Limits.PERMITS);
    }
    if (request.owner().length() > Limits.OWNER_CHARACTERS) {
      return String.format(
          Locale.ROOT,
          "The owner is past the limit of %,d characters; shorten it.",
          Limits.OWNER_CHARACTERS);
    }
    return null;
  }

  static String limit(int limit, String what) {
    return String.format(
        Locale.ROOT,
        "This node has reached its limit of %,d %s; release some, or ask another node.",
        limit,
        what);
  }

  static String otherPermits(Acquire request, int permits) {
    return String.format(
        Locale.ROOT,
        "Lock %s is in use with %d permit%s, not %d; ask for %d too, or wait until nobody holds it"
            + " or waits for it.",
        Names.quote(request.lock()),
        permits,
        permits == 1 ? "" : "s",
        request.permits(),
        permits);
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }
}
