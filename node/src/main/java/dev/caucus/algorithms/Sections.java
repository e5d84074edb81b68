package dev.caucus.algorithms;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The critical sections of a run, ordered by causality: one precedes another if its leaving
 * happened before the other's entering. The most that could have been open at once is the width of
 * that order, which by Dilworth's theorem is the fewest chains that cover it.
 *
 * <p>Sections are filed in chains as they come, so a vector clock needs one count for each chain,
 * not for each process. A poor filing costs time, but does not change the width.
 */
final class Sections {
  /** How many sections of each chain are known to be over. Immutable. */
  static final class Past {
    static final Past NOTHING = new Past(new int[0]);

    private final int[] left;

    private Past(int[] left) {
      this.left = left;
    }

    private int leftIn(int chain) {
      return chain < left.length ? left[chain] : 0;
    }

    Past merge(Past other) {
      if (covers(other)) {
        return this;
      }
      if (other.covers(this)) {
        return other;
      }
      int[] merged = new int[Math.max(left.length, other.left.length)];
      Arrays.setAll(merged, chain -> Math.max(leftIn(chain), other.leftIn(chain)));
      return new Past(merged);
    }

    @SuppressWarnings("ReferenceEquality") // A short cut: most messages share their sender's past.
    private boolean covers(Past other) {
      for (int chain = 0; this != other && chain < other.left.length; chain++) {
        if (leftIn(chain) < other.left[chain]) {
          return false;
        }
      }
      return true;
    }
  }

  private static final class Section {
    final Past past;
    @Nullable Section before;
    @Nullable Section after;

    /** The later section from which the current search reached this one. */
    @Nullable Section wantedBy;

    Section(Past past) {
      this.past = past;
    }
  }

  /** In place of a chain, where there is none to prefer. */
  static final int NO_CHAIN = -1;

  private final List<List<Section>> chains = new ArrayList<>();

  /** Files a section in the preferred chain if it follows all of it, and returns its chain. */
  int enter(Past past, int preferred) {
    Section section = new Section(past);
    if (preferred == NO_CHAIN || past.leftIn(preferred) < chains.get(preferred).size()) {
      chains.add(new ArrayList<>(List.of(section)));
      return chains.size() - 1;
    }
    link(chains.get(preferred).getLast(), section);
    chains.get(preferred).add(section);
    return preferred;
  }

  /** The past of a process that has just left the last section of this chain. */
  Past leave(Past past, int chain) {
    int[] left = Arrays.copyOf(past.left, Math.max(past.left.length, chain + 1));
    left[chain] = chains.get(chain).size();
    return new Past(left);
  }

  /** Call when all sections have been filed. */
  int width() {
    List<Section> heads = new ArrayList<>();
    chains.forEach(chain -> heads.add(chain.getFirst()));
    do {
      heads.removeIf(head -> head.before != null);
    } while (joinTwoChains(heads));
    return heads.size();
  }

  /** One augmenting path in the matching of sections to their successors. */
  private boolean joinTwoChains(List<Section> heads) {
    Deque<Section> wanting = new ArrayDeque<>(heads);
    int[] tried = new int[chains.size()];
    while (!wanting.isEmpty()) {
      Section later = wanting.remove();
      for (int chain = 0; chain < tried.length; chain++) {
        while (tried[chain] < later.past.leftIn(chain)) {
          Section earlier = chains.get(chain).get(tried[chain]++);
          earlier.wantedBy = later;
          if (earlier.after == null) {
            relinkFrom(earlier);
            return true;
          }
          wanting.add(earlier.after);
        }
      }
    }
    return false;
  }

  private static void relinkFrom(Section tail) {
    Section earlier = tail;
    while (earlier != null) {
      Section later = requireNonNull(earlier.wantedBy);
      Section displaced = later.before;
      link(earlier, later);
      earlier = displaced;
    }
  }

  private static void link(Section earlier, Section later) {
    earlier.after = later;
    later.before = earlier;
  }
}
