package dev.caucus.topofile;

import dev.caucus.machine.InputException;
import java.io.IOException;
import java.io.Reader;

/** A text, one character at a time, with one more to look ahead at and a count of lines. */
final class Characters {
  static final int END = -1;

  /** Longer than any name or number. The rest of a token, such as an embedded image, is unused. */
  private static final int KEPT_CHARACTERS = 1024;

  private static final int BYTE_ORDER_MARK = 0xFEFF;

  private final Reader text;
  private final char[] buffer = new char[8192];
  private final StringBuilder token = new StringBuilder();
  private int position;
  private int filled;
  private long line = 1;

  Characters(Reader text) {
    this.text = text;
  }

  static boolean isSpace(int c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == BYTE_ORDER_MARK;
  }

  static InputException unclosed(String what, String closer) {
    return new InputException(
        "The %s that starts here never ends; close it with %s.".formatted(what, closer));
  }

  long line() {
    return line;
  }

  int peek() throws IOException {
    return ahead(0);
  }

  int peekSecond() throws IOException {
    return ahead(1);
  }

  int next() throws IOException {
    int c = peek();
    if (c != END) {
      position++;
    }
    if (c == '\n' || (c == '\r' && peek() != '\n')) {
      line++;
    }
    return c;
  }

  boolean skip(char expected) throws IOException {
    return peek() == expected && next() == expected;
  }

  void skipLine() throws IOException {
    long current = line;
    while (line == current && peek() != END) {
      next();
    }
  }

  void keep(int c) {
    if (token.length() < KEPT_CHARACTERS) {
      token.append((char) c);
    }
  }

  /** What has been kept since the last call. */
  String take() {
    String kept = token.toString();
    token.setLength(0);
    return kept;
  }

  private int ahead(int distance) throws IOException {
    while (position + distance >= filled) {
      System.arraycopy(buffer, position, buffer, 0, filled - position);
      filled -= position;
      position = 0;
      int read = text.read(buffer, filled, buffer.length - filled);
      if (read < 0) {
        return END;
      }
      filled += read;
    }
    return buffer[position + distance];
  }
}
