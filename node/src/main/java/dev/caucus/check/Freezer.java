package dev.caucus.check;

import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Place;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Topology;
import dev.caucus.machine.Values;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.SequencedCollection;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Freezes machines and messages by reflection, so that algorithms need no equals method. Two values
 * freeze alike when their fields hold the same, however deep; the order of a hash set or a hash map
 * does not count.
 */
final class Freezer {
  private static final int NULL = 0;
  private static final int ENCLOSING = 1;
  private static final int FIRST_TYPE = 2;
  private static final List<Class<?>> CONSTANTS =
      List.of(Setup.class, Topology.class, Place.class, Algorithm.class, HostedProcess.class);
  private static final List<Class<?>> PRINTABLE =
      List.of(
          Comparable.class,
          Number.class,
          BitSet.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class);

  private final Map<Class<?>, Layout> layouts = new HashMap<>();
  private final Map<Form, Integer> containerTags = new HashMap<>();
  private final List<Object> enclosing = new ArrayList<>();
  private int[] words = new int[256];
  private int length;
  private @Nullable Field lastField;

  /** Throws {@link InputException} for an object whose contents cannot be read. */
  Frozen freeze(@Nullable Object... values) {
    length = 0;
    for (Object value : values) {
      write(value);
    }
    return new Frozen(Arrays.copyOf(words, length));
  }

  @SuppressWarnings("EnumOrdinal") // Nothing frozen outlives the JVM.
  private void write(@Nullable Object value) {
    if (value == null) {
      put(NULL);
      return;
    }
    Layout layout = layoutOf(value.getClass());
    put(layout.tag());
    switch (layout.form()) {
      case CONSTANT -> {}
      case NODE -> put(((NodeId) value).index());
      case ENUM -> put(((Enum<?>) value).ordinal());
      case BOOLEAN -> put((Boolean) value ? 1 : 0);
      case INT -> put((Integer) value);
      case LONG -> putLong((Long) value);
      case DURATION -> putLong(((Duration) value).toNanos());
      case TEXT -> writeText(value.toString());
      case OPTIONAL -> write(((Optional<?>) value).orElse(null));
      case ARRAY -> writeArray(value);
      case SEQUENCE -> writeInOrder((Collection<?>) value);
      case BAG -> writeInAnyOrder((Collection<?>) value);
      case SEQUENCED_MAP -> writeInOrder(((Map<?, ?>) value).entrySet());
      case MAP -> writeInAnyOrder(((Map<?, ?>) value).entrySet());
      case ENTRY -> {
        write(((Map.Entry<?, ?>) value).getKey());
        write(((Map.Entry<?, ?>) value).getValue());
      }
      case OBJECT -> writeObject(value, layout.fields());
    }
  }

  private void writeText(String text) {
    put(text.length());
    for (int i = 0; i < text.length(); i++) {
      put(text.charAt(i));
    }
  }

  private void writeArray(Object array) {
    int size = Array.getLength(array);
    put(size);
    switch (array) {
      case int[] numbers -> putAll(numbers);
      case long[] numbers -> Arrays.stream(numbers).forEach(this::putLong);
      case Object[] items -> Arrays.asList(items).forEach(this::write);
      default -> {
        for (int i = 0; i < size; i++) {
          write(Array.get(array, i));
        }
      }
    }
  }

  private void writeInOrder(Collection<?> items) {
    put(items.size());
    for (Object item : items) {
      write(item);
    }
  }

  private void writeInAnyOrder(Collection<?> items) {
    put(items.size());
    int start = length;
    List<int[]> written = new ArrayList<>(items.size());
    for (Object item : items) {
      write(item);
      written.add(Arrays.copyOfRange(words, start, length));
      length = start;
    }
    written.sort(Arrays::compare);
    written.forEach(this::putAll);
  }

  @SuppressWarnings("ReferenceEquality") // A cycle is a matter of identity.
  private void writeObject(Object value, List<Field> fields) {
    for (int depth = 0; depth < enclosing.size(); depth++) {
      if (enclosing.get(depth) == value) {
        words[length - 1] = ENCLOSING;
        put(depth);
        return;
      }
    }
    enclosing.add(value);
    for (Field field : fields) {
      lastField = field;
      write(Values.read(field, value));
    }
    enclosing.removeLast();
  }

  private void putAll(int[] numbers) {
    for (int number : numbers) {
      put(number);
    }
  }

  private void putLong(long number) {
    put((int) (number >>> 32));
    put((int) number);
  }

  private void put(int word) {
    if (length == words.length) {
      words = Arrays.copyOf(words, 2 * length);
    }
    words[length++] = word;
  }

  private Layout layoutOf(Class<?> type) {
    Layout layout = layouts.get(type);
    if (layout == null) {
      Form form = formOf(type);
      int unused = FIRST_TYPE + layouts.size();
      // List.of(1) and an ArrayList of 1 are the same value.
      int tag = form.isContainer() ? containerTags.computeIfAbsent(form, any -> unused) : unused;
      layout = new Layout(tag, form, form == Form.OBJECT ? Values.fields(type) : List.of());
      layouts.put(type, layout);
    }
    return layout;
  }

  private Form formOf(Class<?> type) {
    if (isAny(type, CONSTANTS)) {
      return Form.CONSTANT;
    }
    if (type.isArray()) {
      return Form.ARRAY;
    }
    return Stream.of(Form.values())
        .filter(form -> isAny(type, form.types))
        .findFirst()
        .orElseGet(() -> type.getModule().isNamed() ? formOfClosed(type) : Form.OBJECT);
  }

  // The JDK's own classes are closed to reflection.
  private Form formOfClosed(Class<?> type) {
    if (type.isHidden()) {
      return Form.CONSTANT;
    }
    if (isAny(type, PRINTABLE)) {
      return Form.TEXT;
    }
    throw new InputException(
        ("The field '%s' holds a %s, which cannot be compared by value; use numbers, strings,"
                + " enums, records and collections, or mark the field transient if it has no"
                + " bearing on behaviour.")
            .formatted(lastField == null ? "" : lastField.getName(), type.getName()));
  }

  private static boolean isAny(Class<?> type, List<Class<?>> kinds) {
    return kinds.stream().anyMatch(kind -> kind.isAssignableFrom(type));
  }

  private record Layout(int tag, Form form, List<Field> fields) {}

  /** How a class is written. The first form that lists one of its supertypes applies. */
  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private enum Form {
    NODE(NodeId.class),
    ENUM(Enum.class),
    BOOLEAN(Boolean.class),
    INT(Integer.class),
    LONG(Long.class),
    DURATION(Duration.class),
    OPTIONAL(Optional.class),
    SEQUENCE(SequencedCollection.class, Queue.class),
    BAG(Collection.class),
    SEQUENCED_MAP(SequencedMap.class),
    MAP(Map.class),
    ENTRY(Map.Entry.class),
    CONSTANT,
    TEXT,
    ARRAY,
    OBJECT;

    final List<Class<?>> types;

    Form(Class<?>... types) {
      this.types = List.of(types);
    }

    boolean isContainer() {
      return compareTo(SEQUENCE) >= 0 && compareTo(ENTRY) <= 0;
    }
  }
}
