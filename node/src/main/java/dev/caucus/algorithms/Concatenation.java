package dev.caucus.algorithms;

import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Immutable lists joined without copying. An echo holds all the echoes below it, so copying them at
 * each level would cost N^2 on a long line, where the messages are only 2N.
 */
final class Concatenation<T> extends AbstractList<T> {
  private final List<List<T>> parts;
  private final int size;
  private @Nullable List<T> flat;

  Concatenation(List<List<T>> parts) {
    this.parts = List.copyOf(parts);
    size = parts.stream().mapToInt(List::size).sum();
  }

  @Override
  public T get(int index) {
    List<T> elements = flat;
    if (elements == null) {
      elements = flatten();
      flat = elements;
    }
    return elements.get(index);
  }

  @Override
  public int size() {
    return size;
  }

  // No recursion, because the nesting is as deep as the spanning tree.
  private List<T> flatten() {
    List<T> elements = new ArrayList<>(size);
    Deque<List<T>> ahead = new ArrayDeque<>(parts);
    while (!ahead.isEmpty()) {
      List<T> part = ahead.pop();
      if (part instanceof Concatenation<T> nested) {
        nested.parts.reversed().forEach(ahead::push);
      } else {
        elements.addAll(part);
      }
    }
    return List.copyOf(elements);
  }
}
