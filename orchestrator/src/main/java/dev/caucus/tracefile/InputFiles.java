package dev.caucus.tracefile;

import dev.caucus.machine.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Checks on the files that a user asks us to read. */
public final class InputFiles {
  private InputFiles() {}

  /**
   * Refuses what is not a readable file within the limit.
   *
   * @param remedy what to do about a file that is too large
   */
  public static void requireReadable(Path file, long maxBytes, String remedy) {
    if (!Files.isRegularFile(file)) {
      throw new InputException(
          Files.exists(file)
              ? file + " is not an ordinary file; name one."
              : "There is no file " + file + "; check the name.");
    }
    if (!Files.isReadable(file)) {
      throw new InputException("You may not read " + file + "; check its permissions.");
    }
    if (file.toFile().length() > maxBytes) {
      throw new InputException(
          "%s is over the limit of %s MiB; %s.".formatted(file, maxBytes >> 20, remedy));
    }
  }

  public static InputException cannotRead(Path file, IOException cause) {
    return new InputException(
        "Cannot read %s (%s); check the file.".formatted(file, cause.getMessage()), cause);
  }
}
