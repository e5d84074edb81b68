package dev.caucus.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Every state seen so far, numbered in order of discovery. States are kept whole, mostly two bytes
 * for each number, so a hash collision can never hide one.
 */
final class StateStore {
  private static final int PAGE_BITS = 10;
  private static final int STATES_PER_PAGE = 1 << PAGE_BITS;
  private static final int TABLE_BITS = 8;
  private static final int MAX_CHARS_PER_WORD = 3;

  // A char holds 15 bits of a number, and a flag that more follow. With bytes, that flag would be
  // set at random, and the wrong guesses of the processor would cost more than the space.
  private static final int BITS = 15;
  private static final int MORE = 1 << BITS;

  private final List<char[]> pages = new ArrayList<>();
  private final IntColumn ends = new IntColumn();
  private char[] openPage = new char[0];
  private int openPageLength;

  // Many tables, so that they grow one at a time. A slot is 32 bits of hash, then the number + 1.
  private final long[][] tables = new long[1 << TABLE_BITS][16];
  private final int[] tableSizes = new int[1 << TABLE_BITS];

  private char[] packed = new char[0];
  private int packedLength;

  @SuppressWarnings("UnusedVariable") // It keeps the compiler from dropping the reads.
  private long prefetched;

  int size() {
    return ends.size();
  }

  /**
   * Starts to fetch the slot of a state that will be interned soon. Done for all successors in a
   * row, it lets their cache misses overlap.
   */
  void prefetch(GlobalState state) {
    long hash = state.hash();
    long[] table = tables[tableOf(hash)];
    prefetched += table[(int) hash & (table.length - 1)];
  }

  /** The state's number, which is the former size if the state is new. */
  int intern(GlobalState state) {
    long hash = state.hash();
    int which = tableOf(hash);
    long[] table = tables[which];
    int mask = table.length - 1;
    pack(state);
    int slot = (int) hash & mask;
    for (; table[slot] != 0; slot = (slot + 1) & mask) {
      int number = (int) table[slot] - 1;
      if ((int) (table[slot] >>> 32) == (int) hash && isPackedAt(number)) {
        return number;
      }
    }
    append();
    table[slot] = hash << 32 | size();
    if (++tableSizes[which] > table.length / 4 * 3) {
      tables[which] = doubled(table);
    }
    return size() - 1;
  }

  void load(int number, GlobalState into) {
    char[] page = pages.get(number >>> PAGE_BITS);
    int end = endOf(number);
    int at = startOf(number);
    int[] words = into.resize(end - at);
    int length = 0;
    while (at < end) {
      int word = 0;
      int shift = 0;
      for (; page[at] >= MORE; shift += BITS) {
        word |= (page[at++] - MORE) << shift;
      }
      words[length++] = word | page[at++] << shift;
    }
    into.resize(length);
  }

  private void pack(GlobalState state) {
    int[] words = state.words();
    int length = state.length();
    if (packed.length < length * MAX_CHARS_PER_WORD) {
      packed = new char[2 * length * MAX_CHARS_PER_WORD];
    }
    int at = 0;
    for (int i = 0; i < length; i++) {
      int word = words[i];
      for (; word >= MORE; word >>>= BITS) {
        packed[at++] = (char) (word | MORE);
      }
      packed[at++] = (char) word;
    }
    packedLength = at;
  }

  private boolean isPackedAt(int number) {
    char[] page = pages.get(number >>> PAGE_BITS);
    return Arrays.equals(packed, 0, packedLength, page, startOf(number), endOf(number));
  }

  private void append() {
    if (size() % STATES_PER_PAGE == 0) {
      if (!pages.isEmpty()) {
        pages.set(pages.size() - 1, Arrays.copyOf(openPage, openPageLength));
      }
      pages.add(openPage);
      openPageLength = 0;
    }
    if (openPageLength + packedLength > openPage.length) {
      openPage = Arrays.copyOf(openPage, 2 * (openPageLength + packedLength));
      pages.set(pages.size() - 1, openPage);
    }
    System.arraycopy(packed, 0, openPage, openPageLength, packedLength);
    openPageLength += packedLength;
    ends.add(openPageLength);
  }

  private int startOf(int number) {
    return number % STATES_PER_PAGE == 0 ? 0 : endOf(number - 1);
  }

  private int endOf(int number) {
    return ends.get(number);
  }

  private static int tableOf(long hash) {
    return (int) (hash >>> (Long.SIZE - TABLE_BITS));
  }

  private static long[] doubled(long[] table) {
    long[] larger = new long[2 * table.length];
    int mask = larger.length - 1;
    for (long entry : table) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (larger[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        larger[slot] = entry;
      }
    }
    return larger;
  }
}
