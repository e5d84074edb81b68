package dev.caucus.cli;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.caucus.console.Failure;
import dev.caucus.machine.InputException;
import dev.caucus.store.StorageException;
import dev.caucus.topology.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The sentence that a user reads in place of a stack trace. */
final class Problems {
  private static final int LETTERS_ALIKE = 4;

  private Problems() {}

  static String sentence(Throwable problem) {
    String message = String.valueOf(problem.getMessage());
    return switch (problem) {
      case InputException e -> message;
      case Failure e -> message;
      case StorageException e -> message;
      case ParameterException e
          when e.getCause() instanceof InputException cause && message.equals(cause.getMessage()) ->
          message;
      case UnmatchedArgumentException e -> usage(unmatched(e), e.getCommandLine().getCommandName());
      case ParameterException e -> usage(message, e.getCommandLine().getCommandName());
      case UncheckedIOException e when e.getCause() != null -> sentence(e.getCause());
      case NoSuchFileException e -> e.getFile() + " does not exist; check the path.";
      case AccessDeniedException e -> "Access to " + e.getFile() + " is denied; check its mode.";
      case FileAlreadyExistsException e ->
          e.getFile() + " is in the way; move it or use another path.";
      case IOException e -> "Reading or writing failed: " + message + ".";
      case InterruptedException e -> "Interrupted.";
      case OutOfMemoryError e ->
          "Out of memory; try a smaller case, or a larger heap as in CAUCUS_JAVA_OPTS=-Xmx8g.";
      default -> "Unexpected " + problem + "; set CAUCUS_DEBUG=1 to see where, and report it.";
    };
  }

  private static String unmatched(UnmatchedArgumentException problem) {
    String word = problem.getUnmatched().getFirst();
    if (!word.startsWith("-")) {
      return Names.quote(word) + " follows no option, or a space has split a value";
    }
    String typed = Splitter.on('=').splitToList(word).getFirst();
    return "Unknown option '"
        + typed
        + "'"
        + problem.getCommandLine().getCommandSpec().optionsMap().keySet().stream()
            .filter(name -> Strings.commonPrefix(name, typed).length() >= LETTERS_ALIKE + 2)
            .findFirst()
            .map(name -> ", perhaps for " + name)
            .orElse("");
  }

  private static String usage(String message, String command) {
    return message.endsWith(".") ? message : message + "; see `" + command + " --help`.";
  }
}
