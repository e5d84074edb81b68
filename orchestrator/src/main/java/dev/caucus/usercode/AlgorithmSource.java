package dev.caucus.usercode;

import dev.caucus.catalog.Catalog;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import dev.caucus.wire.RecordCodec;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What ALGORITHM on a command line stands for.
 *
 * @param classes by binary name, for the nodes of a live run to load; none for a built-in algorithm
 */
public record AlgorithmSource(Algorithm algorithm, Map<String, byte[]> classes) {

  /**
   * Takes the name of a built-in algorithm, or the path of a Java file.
   *
   * @throws InputException if that gives no algorithm which every host can run
   */
  public static AlgorithmSource resolve(String nameOrPath) {
    if (!nameOrPath.toLowerCase(Locale.ROOT).endsWith(".java")) {
      return new AlgorithmSource(Catalog.named(nameOrPath), Map.of());
    }
    Path file = Path.of(nameOrPath);
    Map<String, byte[]> classes = MemoryCompiler.compile(file);
    Algorithm algorithm = onlyOne(file, Catalog.loadAll(classes));
    requireUsable(file, algorithm, classes.keySet());
    return new AlgorithmSource(algorithm, classes);
  }

  private static Algorithm onlyOne(Path file, List<Algorithm> found) {
    if (found.isEmpty()) {
      throw new InputException(
          file + " has no algorithm; let one of its classes implement Election or Algorithm.");
    }
    if (found.size() > 1) {
      List<String> names = found.stream().map(one -> one.getClass().getName()).toList();
      throw new InputException(
          "%s has several algorithms (%s); keep one in each file."
              .formatted(file, String.join(", ", names)));
    }
    return found.getFirst();
  }

  // Only a live run encodes messages, but its limits should be no surprise after a simulation.
  private static void requireUsable(Path file, Algorithm algorithm, Set<String> classes) {
    try {
      requireGiven(algorithm.name(), "name");
      requireGiven(algorithm.shape(), "shape");
      requireGiven(algorithm.messageType(), "messageType");
      requireSendable(algorithm.messageType());
      algorithm.outputType().ifPresent(AlgorithmSource::requireSendable);
      MachineRules.require(algorithm, classes);
    } catch (InputException e) {
      throw new InputException(file + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw new InputException(
          "%s: the algorithm threw %s when asked for its name, shape and messages; complete those methods."
              .formatted(file, e),
          e);
    }
  }

  private static void requireGiven(@Nullable Object value, String method) {
    if (value == null) {
      throw new InputException(method + "() returns null; return a value.");
    }
  }

  private static void requireSendable(Class<?> root) {
    var unused = new RecordCodec(root, List.of());
  }
}
