package dev.caucus.algorithms;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Names;
import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A sum of two words, cut into columns. Column 0 is the units. */
final class Equation {
  private static final Pattern SYNTAX = Pattern.compile("(\\p{L}+)\\+(\\p{L}+)=(\\p{L}+)");
  private static final int LONGEST_WORD = 20;
  private static final int BASE = 10;

  /** In place of a letter, where a word is too short to reach a column. */
  private static final int BLANK = -1;

  private static final int ROWS = 3;

  private final List<String> words;
  private final List<Integer> letters;
  private final BitSet leading = new BitSet();

  /** For each column, the position in {@link #letters} of what stands in each row. */
  private final int[][] cells;

  private final List<List<Puzzle.Filling>> fillings;

  private Equation(List<String> words) {
    this.words = words;
    letters = String.join("", words).codePoints().distinct().boxed().toList();
    if (letters.size() > BASE) {
      throw new InputException(
          "%s has %s different letters, and there are only ten digits; use at most ten."
              .formatted(this, letters.size()));
    }
    int[][] rows = words.stream().map(this::positions).toArray(int[][]::new);
    cells = new int[Arrays.stream(rows).mapToInt(row -> row.length).max().orElseThrow()][ROWS];
    for (int row = 0; row < ROWS; row++) {
      int length = rows[row].length;
      for (int column = 0; column < cells.length; column++) {
        cells[column][row] = column < length ? rows[row][length - 1 - column] : BLANK;
      }
      if (length > 1) {
        leading.set(rows[row][0]);
      }
    }
    fillings = IntStream.range(0, cells.length).mapToObj(this::listFillings).toList();
  }

  static Equation parse(String text) {
    String tidy = Normalizer.normalize(text, Normalizer.Form.NFC).replaceAll("[\\s\\h]", "");
    Matcher parts = SYNTAX.matcher(tidy.toUpperCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new InputException(
          "--equation is %s; give WORD+WORD=WORD in letters, as in SEND+MORE=MONEY."
              .formatted(Names.quote(text)));
    }
    List<String> words = List.of(parts.group(1), parts.group(2), parts.group(3));
    if (words.stream().anyMatch(word -> word.codePoints().count() > LONGEST_WORD)) {
      throw new InputException(
          "--equation has a word of over " + LONGEST_WORD + " letters; use shorter words.");
    }
    return new Equation(words);
  }

  private int[] positions(String word) {
    return word.codePoints().map(letters::indexOf).toArray();
  }

  int columns() {
    return cells.length;
  }

  /** The ways to fill a column taken alone, by carry, then first and second addend. */
  List<Puzzle.Filling> fillings(int column) {
    return fillings.get(column);
  }

  private List<Puzzle.Filling> listFillings(int column) {
    return IntStream.range(0, 2 * BASE * BASE)
        .mapToObj(n -> new Puzzle.Filling(n / BASE / BASE, n / BASE % BASE, n % BASE))
        .filter(filling -> fits(column, filling))
        .toList();
  }

  private boolean fits(int column, Puzzle.Filling filling) {
    for (int row = 0; row < ROWS; row++) {
      int letter = cells[column][row];
      boolean isZero = digit(filling, row) == 0;
      if (letter == BLANK ? !isZero : isZero && leading.get(letter)) {
        return false;
      }
    }
    return (column > 0 || filling.carry() == 0)
        && (column < columns() - 1 || carryOut(filling) == 0)
        && !conflict(column, filling, column, filling);
  }

  /** Whether a letter gets two digits, a digit gets two letters, or a shared carry differs. */
  boolean conflict(int earlier, Puzzle.Filling low, int later, Puzzle.Filling high) {
    if (later == earlier + 1 && carryOut(low) != high.carry()) {
      return true;
    }
    for (int row = 0; row < ROWS; row++) {
      int letter = cells[earlier][row];
      int digit = digit(low, row);
      for (int otherRow = 0; otherRow < ROWS && letter != BLANK; otherRow++) {
        int other = cells[later][otherRow];
        if (other != BLANK && (letter == other) != (digit == digit(high, otherRow))) {
          return true;
        }
      }
    }
    return false;
  }

  private static int digit(Puzzle.Filling filling, int row) {
    return row == 0 ? filling.first() : row == 1 ? filling.second() : total(filling) % BASE;
  }

  private static int carryOut(Puzzle.Filling filling) {
    return total(filling) / BASE;
  }

  private static int total(Puzzle.Filling filling) {
    return filling.carry() + filling.first() + filling.second();
  }

  /** The letters' digits, given a filling for each column. */
  Map<String, Integer> digits(List<Puzzle.Filling> assignment) {
    Map<String, Integer> digits = new TreeMap<>();
    for (int column = 0; column < columns(); column++) {
      for (int row = 0; row < ROWS; row++) {
        if (cells[column][row] != BLANK) {
          digits.put(letter(cells[column][row]), digit(assignment.get(column), row));
        }
      }
    }
    return digits;
  }

  /** Checks by plain arithmetic, with no use of the columns. */
  boolean isSolvedBy(Map<String, Integer> digits) {
    if (!digits.keySet().equals(Set.copyOf(letters()))
        || Set.copyOf(digits.values()).size() < letters.size()) {
      return false;
    }
    List<String> numbers = words.stream().map(word -> spell(word, digits)).toList();
    return numbers.stream().noneMatch(number -> number.length() > 1 && number.startsWith("0"))
        && new BigInteger(numbers.get(0))
            .add(new BigInteger(numbers.get(1)))
            .equals(new BigInteger(numbers.get(2)));
  }

  /** In order of first appearance. */
  List<String> letters() {
    return letters.stream().map(Character::toString).toList();
  }

  /** The letters that no earlier column has, whose digits this column is the first to choose. */
  List<String> lettersOwnedBy(int column) {
    return Arrays.stream(cells[column])
        .filter(letter -> letter != BLANK)
        .distinct()
        .filter(
            letter ->
                Arrays.stream(cells, 0, column)
                    .flatMapToInt(Arrays::stream)
                    .noneMatch(earlier -> earlier == letter))
        .mapToObj(this::letter)
        .toList();
  }

  String describe(int column) {
    return sum(Arrays.stream(cells[column]).mapToObj(this::letter).toList());
  }

  String describe(Map<String, Integer> digits) {
    return sum(words.stream().map(word -> spell(word, digits)).toList());
  }

  private String letter(int position) {
    return position == BLANK ? "0" : Character.toString(letters.get(position));
  }

  private static String spell(String word, Map<String, Integer> digits) {
    return word.codePoints()
        .mapToObj(letter -> String.valueOf(digits.get(Character.toString(letter))))
        .collect(Collectors.joining());
  }

  private static String sum(List<String> terms) {
    return terms.get(0) + " + " + terms.get(1) + " = " + terms.get(2);
  }

  @Override
  public String toString() {
    return sum(words);
  }
}
