package dev.caucus.topology;

/** Orders names as people do: a run of digits counts as a number, so P2 comes before P10. */
final class NaturalOrder {
  private NaturalOrder() {}

  static int compare(String left, String right) {
    int l = 0;
    int r = 0;
    while (l < left.length() && r < right.length()) {
      int order;
      if (isDigit(left.charAt(l)) && isDigit(right.charAt(r))) {
        l = afterZeros(left, l);
        r = afterZeros(right, r);
        int end = afterDigits(left, l);
        order = Integer.compare(end - l, afterDigits(right, r) - r);
        while (order == 0 && l < end) {
          order = left.charAt(l++) - right.charAt(r++);
        }
      } else {
        order = left.charAt(l++) - right.charAt(r++);
      }
      if (order != 0) {
        return order;
      }
    }
    int byRemainder = Integer.compare(left.length() - l, right.length() - r);
    // P07 and P7 are two names, so they must not tie.
    return byRemainder != 0 ? byRemainder : left.compareTo(right);
  }

  static boolean isWholeNumber(String text) {
    return !text.isEmpty() && afterDigits(text, 0) == text.length();
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static int afterZeros(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) == '0') {
      at++;
    }
    return at;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && isDigit(text.charAt(at))) {
      at++;
    }
    return at;
  }
}
