package dev.caucus.machine;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads machines and messages as plain data, so that algorithms need no code for that. */
public final class Values {
  private static final MathContext SHOWN_DIGITS = new MathContext(14);
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          Class<?> parent = type.getSuperclass();
          if (parent != null) {
            fields.addAll(get(parent));
          }
          Arrays.stream(type.getDeclaredFields()).filter(Values::isVariable).forEach(fields::add);
          fields.forEach(field -> field.setAccessible(true));
          return List.copyOf(fields);
        }
      };

  private Values() {}

  /** The fields that make up the state of a machine, a record or an object inside either. */
  public static List<Field> fields(Class<?> type) {
    return FIELDS.get(type);
  }

  public static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot read " + field, e);
    }
  }

  /** The variables of a machine or the contents of a record, by name, as plain values. */
  public static Map<String, @Nullable Object> variables(Object owner) {
    Map<String, @Nullable Object> variables = new LinkedHashMap<>();
    for (Field field : fields(owner.getClass())) {
      variables.put(field.getName(), plain(read(field, owner)));
    }
    if (owner instanceof Machine) {
      variables.remove("startPending");
    }
    return variables;
  }

  /**
   * A deep copy in the types of JSON: null, Boolean, Long, Double, String, List and Map. A node
   * becomes its name.
   */
  public static @Nullable Object plain(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case NodeId node -> node.name();
      case Terse terse -> terse.toString();
      case Boolean flag -> flag;
      case Double number -> number(number);
      case Float number -> number(number);
      case Number number -> number.longValue();
      case Enum<?> constant -> constant.name().toLowerCase(Locale.ROOT);
      case Optional<?> optional -> plain(optional.orElse(null));
      case BitSet bits -> plain(bits.stream().toArray());
      case Map<?, ?> map -> {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        map.forEach((key, entry) -> copy.put(String.valueOf(plain(key)), plain(entry)));
        yield copy;
      }
      case Iterable<?> items -> {
        List<@Nullable Object> copy = new ArrayList<>();
        items.forEach(item -> copy.add(plain(item)));
        yield copy;
      }
      default -> {
        if (value.getClass().isArray()) {
          List<@Nullable Object> copy = new ArrayList<>();
          for (int i = 0; i < Array.getLength(value); i++) {
            copy.add(plain(Array.get(value, i)));
          }
          yield copy;
        }
        // The JDK's own classes are closed to reflection.
        yield value.getClass().getModule().isNamed() ? value.toString() : variables(value);
      }
    };
  }

  /** A whole number loses its ".0", and 0.1 + 0.2 is 0.3. */
  public static Object number(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value).toLowerCase(Locale.ROOT);
    }
    if (value == (long) value) {
      return (long) value;
    }
    return BigDecimal.valueOf(value).round(SHOWN_DIGITS).doubleValue();
  }

  private static boolean isVariable(Field field) {
    int modifiers = field.getModifiers();
    return !Modifier.isStatic(modifiers)
        && !Modifier.isTransient(modifiers)
        && !field.isSynthetic();
  }
}
