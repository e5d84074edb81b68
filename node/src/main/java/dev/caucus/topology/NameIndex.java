package dev.caucus.topology;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers names in the order of their first mention. Large graphs mostly have small numbers as
 * names, and an array finds those with one cache miss where a hash map takes five.
 */
final class NameIndex {
  private static final int MAX_DIGITS = 7;

  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> byText = new HashMap<>();

  /** The index plus one, so that zero means absent. */
  private int[] byNumber = new int[0];

  List<String> names() {
    return names;
  }

  int indexOf(String name) {
    if (!isSmallNumber(name)) {
      return byText.computeIfAbsent(name, this::add);
    }
    int number = Integer.parseInt(name);
    if (number >= byNumber.length) {
      byNumber = Arrays.copyOf(byNumber, 2 * Integer.highestOneBit(number | 1));
    }
    if (byNumber[number] == 0) {
      byNumber[number] = add(name) + 1;
    }
    return byNumber[number] - 1;
  }

  private static boolean isSmallNumber(String name) {
    return name.length() <= MAX_DIGITS
        && NaturalOrder.isWholeNumber(name)
        && (name.length() == 1 || name.charAt(0) != '0');
  }

  private int add(String name) {
    Names.check(name);
    Limits.checkNodes(names.size() + 1L);
    names.add(name);
    return names.size() - 1;
  }
}
