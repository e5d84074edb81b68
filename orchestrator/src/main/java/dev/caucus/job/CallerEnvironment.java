package dev.caucus.job;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/**
 * The variables that the launcher was started with. It sets some for the JVM's sake or its own, and
 * a POSIX shell drops those with names like {@code discovery.type}, exported functions among them.
 */
final class CallerEnvironment {
  // The launcher hands them over in a pipe, which can be read only once.
  private static final Map<String, String> ORIGINAL = read();

  private CallerEnvironment() {}

  /** Leaves equal values alone, because the JVM keeps their bytes even if it cannot decode them. */
  static void restore(Map<String, String> inherited) {
    inherited.keySet().removeIf(name -> !ORIGINAL.containsKey(name) && !name.equals(Bash.SCRIPT));
    ORIGINAL.forEach(
        (name, value) -> {
          if (!value.equals(inherited.get(name)) && !name.equals(Bash.SCRIPT)) {
            inherited.put(name, value);
          }
        });
  }

  private static Map<String, String> read() {
    String source = System.getProperty("caucus.environment");
    if (source == null) {
      return System.getenv();
    }
    try {
      byte[] block = Base64.getMimeDecoder().decode(Files.readAllBytes(Path.of(source)));
      Map<String, String> variables = new HashMap<>();
      for (String entry : Splitter.on('\0').split(new String(block, CommandWords.OF_ARGUMENTS))) {
        int equals = entry.indexOf('=');
        if (equals > 0) {
          variables.put(entry.substring(0, equals), entry.substring(equals + 1));
        }
      }
      return variables;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
