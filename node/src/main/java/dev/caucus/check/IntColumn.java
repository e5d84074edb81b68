package dev.caucus.check;

import java.util.Arrays;

/** A list of ints that grows by pages, so that growing never needs twice the memory. */
final class IntColumn {
  private static final int PAGE_BITS = 14;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  private int[][] pages = new int[16][];
  private int size;

  int size() {
    return size;
  }

  int get(int index) {
    return pages[index >>> PAGE_BITS][index % PAGE_SIZE];
  }

  void add(int value) {
    int page = size >>> PAGE_BITS;
    if (size % PAGE_SIZE == 0) {
      if (page == pages.length) {
        pages = Arrays.copyOf(pages, 2 * page);
      }
      pages[page] = new int[PAGE_SIZE];
    }
    pages[page][size++ % PAGE_SIZE] = value;
  }
}
