package dev.caucus.topofile;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Limits;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads Graphviz's DOT. JGraphT's importer silently loses links such as those of {@code b -- {c d}}
 * when c and d have been mentioned before.
 */
final class DotReader {
  private static final int MAX_DEPTH = 100;

  private final DotTokens tokens;
  private final FileGraph graph;
  private boolean directed;

  DotReader(Reader text, FileGraph graph) throws IOException {
    this.tokens = new DotTokens(text, graph);
    this.graph = graph;
  }

  void read() throws IOException {
    if (tokens.atEnd()) {
      return;
    }
    tokens.skip("strict");
    directed = tokens.skip("digraph");
    if (!directed) {
      tokens.expect("graph");
    }
    if (tokens.atId()) {
      tokens.id();
    }
    body(new Scope(null));
    if (!tokens.atEnd()) {
      throw tokens.unexpected("the file to end after its one graph");
    }
  }

  private void body(Scope scope) throws IOException {
    tokens.expect("{");
    while (!tokens.skip("}")) {
      if (tokens.atEnd()) {
        throw tokens.unexpected("a closing brace");
      } else if (!tokens.skip(";")) {
        statement(scope);
      }
    }
  }

  private void statement(Scope scope) throws IOException {
    if (tokens.skip("edge")) {
      scope.defaultCost = attributes(scope.defaultCost, true);
    } else if (tokens.skip("node") || tokens.skip("graph")) {
      attributes(Cost.MISSING, false);
    } else if (!tokens.atId()) {
      edges(subgraph(scope), scope);
    } else {
      String first = tokens.id();
      if (tokens.skip("=")) {
        tokens.id();
      } else {
        edges(nodes(first, scope), scope);
      }
    }
  }

  /** The rest of a statement such as {@code a -- b -- c [cost=2]}, which may have no edge. */
  private void edges(Collection<String> first, Scope scope) throws IOException {
    List<Collection<String>> chain = new ArrayList<>(List.of(first));
    while (tokens.at("--") || tokens.at("->")) {
      tokens.expect(directed ? "->" : "--");
      chain.add(tokens.atId() ? nodes(tokens.id(), scope) : subgraph(scope));
    }
    double cost = attributes(scope.defaultCost, chain.size() > 1).value();
    for (int i = 1; i < chain.size(); i++) {
      linkAll(chain.get(i - 1), chain.get(i), cost);
    }
  }

  private void linkAll(Collection<String> sources, Collection<String> targets, double cost) {
    if (targets.isEmpty()) {
      return;
    }
    // Two long lists make a great many links. At least half of them are distinct.
    Limits.checkLinks((long) sources.size() * (targets.size() - 1) / 2);
    for (String source : sources) {
      for (String target : targets) {
        graph.link(source, target, cost, directed);
      }
    }
  }

  private Collection<String> nodes(String first, Scope scope) throws IOException {
    node(first, scope);
    if (!tokens.at(",")) {
      return List.of(first);
    }
    Set<String> names = new LinkedHashSet<>(List.of(first));
    while (tokens.skip(",")) {
      String name = tokens.id();
      node(name, scope);
      names.add(name);
    }
    return names;
  }

  private void node(String name, Scope scope) throws IOException {
    graph.node(name);
    scope.add(name);
    // A port only says where on a node's shape the edge is drawn.
    while (tokens.skip(":")) {
      tokens.id();
    }
  }

  private Collection<String> subgraph(Scope parent) throws IOException {
    if (!tokens.at("subgraph") && !tokens.at("{")) {
      throw tokens.unexpected("a node");
    }
    Scope scope =
        tokens.skip("subgraph") && tokens.atId()
            ? parent.subgraphs.computeIfAbsent(tokens.id(), name -> new Scope(parent))
            : new Scope(parent);
    body(scope);
    return scope.members;
  }

  private Cost attributes(Cost initial, boolean ofEdges) throws IOException {
    Cost cost = initial;
    while (tokens.skip("[")) {
      while (!tokens.skip("]")) {
        String name = tokens.id();
        String value = tokens.skip("=") ? tokens.id() : "true";
        cost = ofEdges ? cost.with(name, value) : cost;
        if (!tokens.skip(",")) {
          tokens.skip(";");
        }
      }
    }
    return cost;
  }

  /** The graph or a subgraph. One with a name can be opened again. */
  private static final class Scope {
    private final @Nullable Scope parent;
    private final int depth;
    private final Set<String> members = new LinkedHashSet<>();
    private final Map<String, Scope> subgraphs = new HashMap<>();
    private Cost defaultCost;

    Scope(@Nullable Scope parent) {
      this.parent = parent;
      depth = parent == null ? 0 : parent.depth + 1;
      defaultCost = parent == null ? Cost.MISSING : parent.defaultCost;
      if (depth > MAX_DEPTH) {
        throw new InputException(
            "Subgraphs are nested more than " + MAX_DEPTH + " deep; flatten them.");
      }
    }

    void add(String name) {
      // No edge can end at the whole graph, so it needs no list of members.
      if (parent != null && members.add(name)) {
        parent.add(name);
      }
    }
  }
}
