package dev.caucus.topofile;

import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import dev.caucus.topology.Names;
import dev.caucus.topology.TopologyBuilder;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What a reader has found so far, and the line that an error would be about. */
final class FileGraph {
  private final TopologyBuilder builder = new TopologyBuilder();
  private final Set<String> declared = new HashSet<>();
  private final Map<String, Long> firstLineOfUndeclared = new LinkedHashMap<>();
  private long line;

  /** From 1, or 0 for the file as a whole. */
  long line() {
    return line;
  }

  void at(long line) {
    this.line = line;
  }

  void node(String name) {
    builder.node(name);
  }

  void link(String from, String to, double cost, boolean directed) {
    builder.link(from, to, cost);
    if (!directed) {
      builder.link(to, from, cost);
    }
  }

  /** For formats that declare each node once, before or after its links. */
  void declare(String name) {
    if (!declared.add(name)) {
      throw new InputException(
          "The node id " + Names.quote(name) + " is a duplicate; give each node its own.");
    }
    firstLineOfUndeclared.remove(name);
  }

  void linkDeclared(String from, String to, double cost, boolean directed) {
    link(from, to, cost, directed);
    expectDeclaration(from);
    expectDeclaration(to);
  }

  Topology build() {
    line = 0;
    if (!firstLineOfUndeclared.isEmpty()) {
      Map.Entry<String, Long> first = firstLineOfUndeclared.entrySet().iterator().next();
      line = first.getValue();
      throw new InputException(
          "An edge ends at %s, which is no node's id; declare that node, or correct the edge."
              .formatted(Names.quote(first.getKey())));
    }
    return builder.build();
  }

  private void expectDeclaration(String name) {
    if (!declared.contains(name)) {
      firstLineOfUndeclared.putIfAbsent(name, line);
    }
  }
}
