package dev.caucus.usercode;

import com.google.common.reflect.Reflection;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Host;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.topology.Generators;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Refuses the slips that no host would notice, and that would make a check prove nothing. */
final class MachineRules {
  private MachineRules() {}

  static void require(Algorithm algorithm, Set<String> classes) {
    classes.forEach(name -> refuseStaticVariables(name, algorithm.getClass().getClassLoader()));
    List<String> effects = effectsOfConstructor(algorithm);
    if (!effects.isEmpty()) {
      throw new InputException(
          "The machine's constructor calls " + effects.getFirst() + "; move that to onStart().");
    }
  }

  private static void refuseStaticVariables(String name, ClassLoader loader) {
    try {
      for (Field field : loader.loadClass(name).getDeclaredFields()) {
        int modifiers = field.getModifiers();
        if (Modifier.isStatic(modifiers) && !Modifier.isFinal(modifiers) && !field.isSynthetic()) {
          throw new InputException(
              ("The variable '%s' is static, but processes share no memory; make it a field of the"
                      + " machine, or final if it is a constant.")
                  .formatted(field.getName()));
        }
      }
    } catch (ClassNotFoundException e) {
      throw new LinkageError(name, e);
    }
  }

  private static List<String> effectsOfConstructor(Algorithm algorithm) {
    List<String> effects = new ArrayList<>();
    Host host =
        Reflection.newProxy(
            Host.class,
            (proxy, method, arguments) -> {
              if (method.getReturnType() == void.class && !method.isDefault()) {
                effects.add(method.getName());
              }
              return method.getReturnType() == long.class ? 0L : null;
            });
    try {
      Setup sample = Setup.of(algorithm, Generators.generate("complete:3", 1));
      var unused = algorithm.newMachine(new Place(sample, sample.nodes().getFirst(), host));
    } catch (RuntimeException e) {
      // The sample network may not suit the algorithm. A fault of its own shows in the real run.
    }
    return effects;
  }
}
