package dev.caucus.algorithms;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Results that are worked out as they are read, because a large run's would not fit twice. */
final class Views {
  private Views() {}

  static <T> List<T> list(int size, IntFunction<T> element) {
    return new AbstractList<>() {
      @Override
      public T get(int index) {
        return element.apply(Objects.checkIndex(index, size));
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  static <S, T> List<T> list(List<S> source, Function<S, T> element) {
    return list(source.size(), index -> element.apply(source.get(index)));
  }

  /** In the order of the source, whose keys must be distinct. */
  static <S, T> Map<String, T> map(List<S> source, Function<S, String> key, Function<S, T> value) {
    List<Map.Entry<String, T>> entries =
        list(source, item -> Map.entry(key.apply(item), value.apply(item)));
    return new AbstractMap<>() {
      @Override
      public Set<Map.Entry<String, T>> entrySet() {
        return new AbstractSet<>() {
          @Override
          public Iterator<Map.Entry<String, T>> iterator() {
            return entries.iterator();
          }

          @Override
          public int size() {
            return entries.size();
          }
        };
      }
    };
  }
}
