package dev.caucus.wire;

import dev.caucus.machine.InputException;
import dev.caucus.machine.MessageTypes;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Values;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Derives a codec from a declared type, so that an algorithm needs no code for the wire. */
final class Codecs {
  private static final List<Class<?>> PLAIN_TYPES =
      List.of(Boolean.class, Long.class, Double.class, String.class, List.class, Map.class);

  private final List<NodeId> processes;
  private final Map<Type, Codec> known = new HashMap<>();

  Codecs(List<NodeId> processes) {
    this.processes = processes;
  }

  Codec of(Type type) {
    Codec codec = known.get(type);
    if (codec == null) {
      // A type that contains itself finds this stand-in.
      known.put(
          type,
          new Codec(
              (out, value) -> of(type).writer().write(out, value),
              in -> of(type).reader().read(in)));
      codec = derive(type);
      known.put(type, codec);
    }
    return codec;
  }

  @SuppressWarnings("EnumOrdinal") // Both ends have the same class, and nothing is stored.
  private Codec derive(Type type) {
    if (type instanceof ParameterizedType generic) {
      return container((Class<?>) generic.getRawType(), generic.getActualTypeArguments());
    }
    if (!(type instanceof Class<?> exact)) {
      throw unsendable(type);
    }
    if (exact == NodeId.class) {
      return new Codec(
          (out, value) -> out.writeUInt32NoTag(((NodeId) value).index()),
          in -> processes.get(Codec.readBelow(in, processes.size())));
    }
    if (exact.isRecord()) {
      return record(exact);
    }
    if (exact.isEnum()) {
      Object[] constants = exact.getEnumConstants();
      return new Codec(
          (out, value) -> out.writeUInt32NoTag(((Enum<?>) value).ordinal()),
          in -> constants[Codec.readBelow(in, constants.length)]);
    }
    if (exact.isArray()) {
      return array(exact.getComponentType());
    }
    if (exact.isSealed()) {
      List<Class<?>> choices = MessageTypes.under(exact);
      return choice(choices, choices.stream().map(this::of).toList());
    }
    return exact == Object.class ? plain() : scalar(exact);
  }

  private static Codec scalar(Class<?> type) {
    return switch (type.getName()) {
      case "boolean", "java.lang.Boolean" ->
          new Codec((out, value) -> out.writeBoolNoTag((Boolean) value), in -> in.readBool());
      case "byte", "java.lang.Byte" -> whole(in -> (byte) in.readSInt64());
      case "short", "java.lang.Short" -> whole(in -> (short) in.readSInt64());
      case "int", "java.lang.Integer" -> whole(in -> (int) in.readSInt64());
      case "long", "java.lang.Long" -> whole(in -> in.readSInt64());
      case "char", "java.lang.Character" ->
          new Codec(
              (out, value) -> out.writeUInt32NoTag((Character) value),
              in -> (char) in.readUInt32());
      case "float", "java.lang.Float" ->
          new Codec((out, value) -> out.writeFloatNoTag((Float) value), in -> in.readFloat());
      case "double", "java.lang.Double" ->
          new Codec((out, value) -> out.writeDoubleNoTag((Double) value), in -> in.readDouble());
      case "java.lang.String" ->
          new Codec((out, value) -> out.writeStringNoTag((String) value), in -> in.readString());
      case "java.time.Duration" ->
          new Codec(
              (out, value) -> out.writeSInt64NoTag(((Duration) value).toNanos()),
              in -> Duration.ofNanos(in.readSInt64()));
      case "java.util.BitSet" ->
          new Codec(
              (out, value) -> out.writeByteArrayNoTag(((BitSet) value).toByteArray()),
              in -> BitSet.valueOf(in.readByteArray()));
      default -> throw unsendable(type);
    };
  }

  private static Codec whole(Codec.Reader reader) {
    return new Codec((out, value) -> out.writeSInt64NoTag(((Number) value).longValue()), reader);
  }

  private Codec container(Class<?> type, Type[] arguments) {
    Codec first = of(arguments[0]);
    return switch (type.getName()) {
      case "java.util.List", "java.util.Collection" -> collection(first, ArrayList::new);
      case "java.util.Set" -> collection(first, LinkedHashSet::new);
      case "java.util.SortedSet" -> collection(first, TreeSet::new);
      case "java.util.Map" -> map(first, of(arguments[1]), LinkedHashMap::new);
      case "java.util.SortedMap" -> map(first, of(arguments[1]), TreeMap::new);
      case "java.util.Optional" ->
          new Codec(
              (out, value) -> first.writeNullable(out, ((Optional<?>) value).orElse(null)),
              in -> Optional.ofNullable(first.readNullable(in)));
      default -> throw unsendable(type);
    };
  }

  private Codec record(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    Field[] fields = Values.fields(type).toArray(Field[]::new);
    Codec[] parts =
        Arrays.stream(components).map(c -> of(c.getGenericType())).toArray(Codec[]::new);
    Constructor<?> constructor = canonicalConstructor(type, components);
    return new Codec(
        (out, value) -> {
          for (int i = 0; i < parts.length; i++) {
            parts[i].writeNullable(out, Values.read(fields[i], value));
          }
        },
        in -> {
          @Nullable Object[] values = new Object[parts.length];
          for (int i = 0; i < parts.length; i++) {
            values[i] = parts[i].readNullable(in);
          }
          try {
            return constructor.newInstance(values);
          } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw new IOException(type.getSimpleName() + " refuses its contents", e);
          }
        });
  }

  private static Constructor<?> canonicalConstructor(Class<?> type, RecordComponent[] components) {
    try {
      Constructor<?> constructor =
          type.getDeclaredConstructor(
              Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException e) {
      throw new LinkageError("A record has no canonical constructor: " + type, e);
    }
  }

  private Codec array(Class<?> itemType) {
    Codec items = of(itemType);
    return new Codec(
        (out, value) -> {
          out.writeUInt32NoTag(Array.getLength(value));
          for (int i = 0; i < Array.getLength(value); i++) {
            items.writeNullable(out, Array.get(value, i));
          }
        },
        in -> {
          Object array = Array.newInstance(itemType, Codec.readSize(in));
          for (int i = 0; i < Array.getLength(array); i++) {
            Array.set(array, i, items.readNullable(in));
          }
          return array;
        });
  }

  private static Codec collection(Codec items, Supplier<Collection<@Nullable Object>> empty) {
    return new Codec(
        (out, value) -> {
          out.writeUInt32NoTag(((Collection<?>) value).size());
          for (Object item : (Collection<?>) value) {
            items.writeNullable(out, item);
          }
        },
        in -> {
          Collection<@Nullable Object> collection = empty.get();
          for (int left = Codec.readSize(in); left > 0; left--) {
            collection.add(items.readNullable(in));
          }
          return collection;
        });
  }

  private static Codec map(
      Codec keys, Codec values, Supplier<Map<Object, @Nullable Object>> empty) {
    return new Codec(
        (out, value) -> {
          out.writeUInt32NoTag(((Map<?, ?>) value).size());
          for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
            keys.writer().write(out, entry.getKey());
            values.writeNullable(out, entry.getValue());
          }
        },
        in -> {
          Map<Object, @Nullable Object> map = empty.get();
          for (int left = Codec.readSize(in); left > 0; left--) {
            map.put(keys.reader().read(in), values.readNullable(in));
          }
          return map;
        });
  }

  /** What {@link Values#plain} gives. */
  private Codec plain() {
    Codec any = of(Object.class);
    List<Codec> codecs = new ArrayList<>(PLAIN_TYPES.stream().limit(4).map(this::of).toList());
    codecs.add(collection(any, ArrayList::new));
    codecs.add(map(of(String.class), any, LinkedHashMap::new));
    return choice(PLAIN_TYPES, codecs);
  }

  private static Codec choice(List<Class<?>> types, List<Codec> codecs) {
    return new Codec(
        (out, value) -> {
          for (int i = 0; i < types.size(); i++) {
            if (types.get(i).isInstance(value)) {
              out.writeUInt32NoTag(i);
              codecs.get(i).writer().write(out, value);
              return;
            }
          }
          throw unsendable(value.getClass());
        },
        in -> codecs.get(Codec.readBelow(in, codecs.size())).reader().read(in));
  }

  private static InputException unsendable(Type type) {
    return new InputException(
        "A value of type %s cannot be sent between processes; use primitives, String, enums, NodeId, records, List, Set or Map."
            .formatted(type.getTypeName()));
  }
}
