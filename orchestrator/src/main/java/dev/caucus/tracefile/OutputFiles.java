package dev.caucus.tracefile;

import dev.caucus.machine.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Checks on the files that a user asks us to write. */
public final class OutputFiles {
  private OutputFiles() {}

  /** Refuses a path that cannot be written, without creating or changing anything. */
  public static void requireWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new InputException(file + " is a folder; name a file in it.");
    }
    if (!Files.isDirectory(folder)) {
      throw new InputException(
          "Cannot write %s, because there is no folder %s; create it first."
              .formatted(file, folder));
    }
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw new InputException("You may not write " + file + "; choose another place.");
    }
  }

  /** The same, and refuses to overwrite the file that the output is made from. */
  public static void requireWritable(Path file, Path source) {
    requireWritable(file);
    try {
      if (Files.exists(file) && Files.exists(source) && Files.isSameFile(file, source)) {
        throw new InputException("The output would overwrite " + source + "; give another name.");
      }
    } catch (IOException e) {
      throw cannotWrite(file, e);
    }
  }

  /** Replaces the file. */
  public static void write(Path file, String text) {
    try {
      Files.write(file, text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw cannotWrite(file, e);
    }
  }

  public static InputException cannotWrite(Path file, IOException cause) {
    return new InputException(
        "Cannot write %s (%s); choose another place.".formatted(file, cause.getMessage()), cause);
  }
}
