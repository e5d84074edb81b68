package dev.caucus.topofile;

import static dev.caucus.topofile.Characters.END;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Names;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads GML: keys, each with a word, a string or a bracketed list of more keys. JGraphT's importer
 * refuses string ids on edges, which many real files have.
 */
final class GmlReader {
  private final Characters text;
  private final FileGraph graph;
  private boolean directed;
  private boolean anyCost;

  GmlReader(Reader text, FileGraph graph) {
    this.text = new Characters(text);
    this.graph = graph;
  }

  void read() throws IOException {
    boolean found = false;
    while (peekToken() != END) {
      if (!key().equals("graph")) {
        skipValue();
      } else if (found) {
        throw new InputException("A second graph starts here; keep one graph in a file.");
      } else {
        found = true;
        readGraph();
      }
    }
    if (!found) {
      graph.at(0);
      throw new InputException("The file is empty or has no graph; write one as graph [ ... ].");
    }
  }

  private void readGraph() throws IOException {
    long start = openList();
    while (!closesList(start)) {
      switch (key()) {
        case "node" -> readNode();
        case "edge" -> readEdge();
        case "directed" -> readDirected();
        default -> skipValue();
      }
    }
  }

  private void readDirected() throws IOException {
    String value = scalar();
    directed = value.equals("1") || value.equalsIgnoreCase("true");
    if (directed && anyCost) {
      throw new InputException("The key \"directed\" comes after edges; move it above them.");
    }
  }

  private void readNode() throws IOException {
    long start = openList();
    String id = null;
    while (!closesList(start)) {
      if (key().equals("id")) {
        id = name("id", id);
      } else {
        skipValue();
      }
    }
    graph.at(start);
    if (id == null) {
      throw new InputException("A node has no id; give it one.");
    }
    graph.node(id);
    graph.declare(id);
  }

  private void readEdge() throws IOException {
    long start = openList();
    String source = null;
    String target = null;
    Cost cost = Cost.MISSING;
    while (!closesList(start)) {
      String key = key();
      if (key.equals("source")) {
        source = name(key, source);
      } else if (key.equals("target")) {
        target = name(key, target);
      } else if (Cost.isAttribute(key)) {
        cost = cost.with(key, scalar());
        anyCost = true;
      } else {
        skipValue();
      }
    }
    graph.at(start);
    if (source == null || target == null) {
      throw new InputException("An edge lacks its source or its target; give it both.");
    }
    graph.linkDeclared(source, target, cost.value(), directed);
  }

  private String name(String key, @Nullable String earlier) throws IOException {
    if (earlier != null) {
      throw new InputException("The key " + Names.quote(key) + " is repeated; keep one.");
    }
    String name = scalar();
    try {
      return name.contains("&") ? StringEscapeUtils.unescapeHtml4(name) : name;
    } catch (IllegalArgumentException e) {
      throw new InputException(
          "The name " + Names.quote(name) + " refers to no character; correct its entity.", e);
    }
  }

  private long openList() throws IOException {
    if (peekToken() != '[') {
      throw unexpected("[");
    }
    text.next();
    return graph.line();
  }

  private boolean closesList(long start) throws IOException {
    if (peekToken() == END) {
      graph.at(start);
      throw Characters.unclosed("list", "]");
    }
    return text.skip(']');
  }

  /** Counts brackets instead of recursing, so no depth overflows the stack. */
  private void skipValue() throws IOException {
    if (peekToken() != '[') {
      scalar();
      return;
    }
    long start = openList();
    for (int depth = 1; depth > 0; ) {
      if (closesList(start)) {
        depth--;
      } else if (text.skip('[')) {
        depth++;
      } else {
        scalar();
      }
    }
  }

  private String key() throws IOException {
    int first = peekToken();
    if (!Character.isLetter(first) && first != '_') {
      throw unexpected("a key");
    }
    return scalar().toLowerCase(Locale.ROOT);
  }

  private String scalar() throws IOException {
    int first = peekToken();
    if (text.skip('"')) {
      return restOfString();
    }
    if (!isInWord(first)) {
      throw unexpected("a value");
    }
    while (isInWord(text.peek())) {
      text.keep(text.next());
    }
    return text.take();
  }

  private String restOfString() throws IOException {
    while (!text.skip('"')) {
      if (text.peek() == END) {
        throw Characters.unclosed("string", "a quote");
      }
      text.keep(text.next());
    }
    return text.take();
  }

  private static boolean isInWord(int c) {
    return c != END && c != '[' && c != ']' && c != '"' && c != '#' && !Characters.isSpace(c);
  }

  /** The first character of the next token, whose line errors now refer to. */
  private int peekToken() throws IOException {
    while (text.peek() == '#' || Characters.isSpace(text.peek())) {
      if (text.next() == '#') {
        text.skipLine();
      }
    }
    graph.at(text.line());
    return text.peek();
  }

  private InputException unexpected(String expected) throws IOException {
    int c = text.peek();
    return new InputException(
        "GML needs %s here, not %s; check the brackets, quotes and values up to this point."
            .formatted(
                expected, c == END ? "the end of the file" : Names.quote(Character.toString(c))));
  }
}
