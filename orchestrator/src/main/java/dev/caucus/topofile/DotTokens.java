package dev.caucus.topofile;

import static dev.caucus.topofile.Characters.END;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Names;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;
import java.util.Set;

/** DOT's identifiers, keywords and punctuation, with one token in view. */
final class DotTokens {
  private static final Set<String> KEYWORDS =
      Set.of("strict", "graph", "digraph", "subgraph", "node", "edge");

  private enum Kind {
    ID,
    SYMBOL,
    END_OF_FILE
  }

  private final Characters text;
  private final FileGraph graph;
  private Kind kind = Kind.END_OF_FILE;
  private String token = "";
  private long line;

  DotTokens(Reader text, FileGraph graph) throws IOException {
    this.text = new Characters(text);
    this.graph = graph;
    advance();
  }

  boolean atEnd() {
    return kind == Kind.END_OF_FILE;
  }

  boolean atId() {
    return kind == Kind.ID;
  }

  /** A symbol is punctuation, or a keyword in lower case. */
  boolean at(String symbol) {
    return kind == Kind.SYMBOL && token.equals(symbol);
  }

  boolean skip(String symbol) throws IOException {
    boolean found = at(symbol);
    if (found) {
      advance();
    }
    return found;
  }

  void expect(String symbol) throws IOException {
    if (!skip(symbol)) {
      throw unexpected(Names.quote(symbol));
    }
  }

  String id() throws IOException {
    if (!atId()) {
      throw unexpected("a name or a value");
    }
    String id = token;
    advance();
    return id;
  }

  InputException unexpected(String expected) {
    graph.at(line);
    return new InputException(
        "DOT needs %s here, not %s; check the braces and quotes up to this point."
            .formatted(expected, atEnd() ? "the end of the file" : Names.quote(token)));
  }

  /** Afterwards, errors refer to the line of the token that has just been consumed. */
  private void advance() throws IOException {
    long consumedLine = line;
    skipSpaceAndComments();
    line = text.line();
    graph.at(line);
    scan();
    graph.at(consumedLine);
  }

  private void scan() throws IOException {
    if (text.peek() == END) {
      set(Kind.END_OF_FILE, "");
    } else if (text.skip('"')) {
      set(Kind.ID, restOfJoinedStrings());
    } else if (text.skip('<')) {
      set(Kind.ID, restOfHtml());
    } else if (atEdgeOperator()) {
      text.next();
      set(Kind.SYMBOL, text.next() == '-' ? "--" : "->");
    } else if (atWordCharacter()) {
      String word = word();
      String keyword = word.toLowerCase(Locale.ROOT);
      boolean isKeyword = KEYWORDS.contains(keyword);
      set(isKeyword ? Kind.SYMBOL : Kind.ID, isKeyword ? keyword : word);
    } else {
      set(Kind.SYMBOL, Character.toString(text.next()));
    }
  }

  private void set(Kind kind, String token) {
    this.kind = kind;
    this.token = token;
  }

  /** Keeps r-1, 10.0.0.1 and 1e+3 whole, as their author meant, where Graphviz splits them. */
  private String word() throws IOException {
    while (atWordCharacter()) {
      text.keep(text.next());
    }
    return text.take();
  }

  private boolean atWordCharacter() throws IOException {
    int c = text.peek();
    return switch (c) {
      case '_', '.' -> true;
      case '+' -> Character.isDigit(text.peekSecond());
      case '-' -> Character.isLetterOrDigit(text.peekSecond()) || text.peekSecond() == '.';
      default -> c < 128 ? Character.isLetterOrDigit(c) : !Characters.isSpace(c) && !isDash(c);
    };
  }

  /** A word processor turns -- into a dash, which must not pass for a node. */
  private static boolean isDash(int c) {
    return Character.getType(c) == Character.DASH_PUNCTUATION;
  }

  private boolean atEdgeOperator() throws IOException {
    return text.peek() == '-' && (text.peekSecond() == '-' || text.peekSecond() == '>');
  }

  private String restOfJoinedStrings() throws IOException {
    keepRestOfString();
    for (skipSpaceAndComments(); text.skip('+'); skipSpaceAndComments()) {
      skipSpaceAndComments();
      if (!text.skip('"')) {
        throw new InputException("A + joins two quoted strings; add the second, or remove it.");
      }
      keepRestOfString();
    }
    return text.take();
  }

  private void keepRestOfString() throws IOException {
    for (int c = text.next(); c != '"'; c = text.next()) {
      if (c == END) {
        throw Characters.unclosed("string", "a quote");
      } else if (c != '\\') {
        text.keep(c);
      } else if (text.peek() == '\r' || text.peek() == '\n') {
        text.skipLine();
      } else if (text.peek() == '"') {
        text.keep(text.next());
      } else {
        text.keep(c);
        text.keep(text.next());
      }
    }
  }

  private String restOfHtml() throws IOException {
    int depth = 1;
    for (int c = text.next(); c != END; c = text.next()) {
      if (c == '<') {
        depth++;
      } else if (c == '>' && --depth == 0) {
        return text.take();
      }
      text.keep(c);
    }
    throw Characters.unclosed("HTML string", ">");
  }

  private void skipSpaceAndComments() throws IOException {
    while (true) {
      int c = text.peek();
      if (Characters.isSpace(c)) {
        text.next();
      } else if (c == '#' || (c == '/' && text.peekSecond() == '/')) {
        text.skipLine();
      } else if (c == '/' && text.peekSecond() == '*') {
        skipBlockComment();
      } else {
        return;
      }
    }
  }

  private void skipBlockComment() throws IOException {
    long start = text.line();
    text.next();
    text.next();
    for (int c = text.next(); c != '*' || !text.skip('/'); c = text.next()) {
      if (c == END) {
        graph.at(start);
        throw Characters.unclosed("comment", "*/");
      }
    }
  }
}
