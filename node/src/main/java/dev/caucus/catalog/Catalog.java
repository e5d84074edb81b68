package dev.caucus.catalog;

import dev.caucus.algorithms.Textbook;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import dev.caucus.permits.Permits;
import dev.caucus.quorum.QuorumBully;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/** The algorithms that come with Caucus, and those that users bring as classes. */
public final class Catalog {
  private Catalog() {}

  public static List<Algorithm> all() {
    List<Algorithm> all = new ArrayList<>(Textbook.all());
    all.add(new QuorumBully());
    all.add(new Permits());
    return List.copyOf(all);
  }

  /** Throws {@link InputException}, with the choices, for any other name. */
  public static Algorithm named(String name) {
    for (Algorithm algorithm : all()) {
      if (algorithm.name().equals(name.toLowerCase(Locale.ROOT))) {
        return algorithm;
      }
    }
    throw new InputException(
        "There is no algorithm '%s'; choose from %s, or give a .java file."
            .formatted(name, String.join(", ", all().stream().map(Algorithm::name).toList())));
  }

  /** The algorithm of that name among a user's classes. */
  public static Algorithm load(String name, Map<String, byte[]> classes) {
    return loadAll(classes).stream()
        .filter(algorithm -> algorithm.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new InputException("None of the classes is an algorithm named " + name + "."));
  }

  /** Defines the classes, given by binary name, and makes one of each that is an algorithm. */
  public static List<Algorithm> loadAll(Map<String, byte[]> classes) {
    ClassLoader loader = new BytesLoader(classes);
    List<Algorithm> found = new ArrayList<>();
    for (String name : new TreeSet<>(classes.keySet())) {
      try {
        Class<?> type = loader.loadClass(name);
        if (Algorithm.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
          var constructor = type.asSubclass(Algorithm.class).getDeclaredConstructor();
          constructor.setAccessible(true);
          found.add(constructor.newInstance());
        }
      } catch (NoSuchMethodException e) {
        throw new InputException(name + " needs a constructor without arguments; add one.", e);
      } catch (ReflectiveOperationException | LinkageError e) {
        throw new InputException(
            "%s cannot be loaded: %s".formatted(name, e.getCause() == null ? e : e.getCause()), e);
      }
    }
    return found;
  }

  private static final class BytesLoader extends ClassLoader {
    private final Map<String, byte[]> classes;

    BytesLoader(Map<String, byte[]> classes) {
      super(Catalog.class.getClassLoader());
      this.classes = Map.copyOf(classes);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) {
        throw new ClassNotFoundException(name);
      }
      return defineClass(name, bytes, 0, bytes.length);
    }
  }
}
