package dev.caucus.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Every state seen so far, numbered in order of discovery. States are kept whole, a byte or two for
 * each number, so a hash collision can never hide one.
 */
final class StateStore {
  private static final int STATES_PER_PAGE = 1024;
  private static final int TABLE_BITS = 8;
  private static final int MAX_BYTES_PER_WORD = 5;

  private final List<byte[]> pages = new ArrayList<>();
  private final IntColumn ends = new IntColumn();
  private byte[] openPage = new byte[0];
  private int openPageLength;

  // Many tables, so that they grow one at a time. A slot is 32 bits of hash, then the number + 1.
  private final long[][] tables = new long[1 << TABLE_BITS][16];
  private final int[] tableSizes = new int[1 << TABLE_BITS];

  private byte[] packed = new byte[0];
  private int packedLength;

  int size() {
    return ends.size();
  }

  /** The state's number, which is the former size if the state is new. */
  int intern(GlobalState state) {
    long hash = Hashing.of(state.words(), state.length());
    int which = (int) (hash >>> (Long.SIZE - TABLE_BITS));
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
    byte[] page = pages.get(number / STATES_PER_PAGE);
    int end = endOf(number);
    int at = startOf(number);
    int[] words = into.resize(end - at);
    int length = 0;
    while (at < end) {
      int word = 0;
      int shift = 0;
      for (; page[at] < 0; shift += 7) {
        word |= (page[at++] & 0x7F) << shift;
      }
      words[length++] = word | page[at++] << shift;
    }
    into.resize(length);
  }

  private void pack(GlobalState state) {
    int[] words = state.words();
    int length = state.length();
    if (packed.length < length * MAX_BYTES_PER_WORD) {
      packed = new byte[2 * length * MAX_BYTES_PER_WORD];
    }
    int at = 0;
    for (int i = 0; i < length; i++) {
      int word = words[i];
      for (; word > 0x7F; word >>>= 7) {
        packed[at++] = (byte) (word | 0x80);
      }
      packed[at++] = (byte) word;
    }
    packedLength = at;
  }

  private boolean isPackedAt(int number) {
    byte[] page = pages.get(number / STATES_PER_PAGE);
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
