package dev.caucus.topofile;

import dev.caucus.machine.InputException;
import dev.caucus.topology.Names;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/**
 * Reads GraphML as a stream, with the JDK's XML parser. JGraphT's importers tell neither an edge's
 * line nor whether it is directed, and do not let their parser be configured.
 */
final class GraphMlReader extends DefaultHandler2 {
  private static final int MAX_DEPTH = 100;

  private sealed interface Element {}

  private record Root() implements Element {}

  private record Key(String name) implements Element {}

  private record Graph(boolean directed) implements Element {}

  private record Node(String id, long line) implements Element {}

  /**
   * A node that holds a graph. Editors draw a box for it, so it counts only if an edge names it.
   */
  private record Group() implements Element {}

  private record Edge(String source, String target, boolean directed, long line)
      implements Element {}

  private record CostText(String attribute, StringBuilder text) implements Element {}

  private record Ignored() implements Element {}

  private final FileGraph graph;
  private final Deque<Element> open = new ArrayDeque<>();

  /** By key id. The name is empty for a key that is not an edge's. */
  private final Map<String, String> edgeAttributeNames = new HashMap<>();

  private @Nullable Locator locator;
  private boolean foundGraph;
  private Cost defaultCost = Cost.MISSING;
  private Cost cost = Cost.MISSING;

  private GraphMlReader(FileGraph graph) {
    this.graph = graph;
  }

  static void read(Reader text, FileGraph graph) throws IOException {
    GraphMlReader handler = new GraphMlReader(graph);
    try {
      parserFor(handler).parse(new InputSource(text), handler);
    } catch (SAXException e) {
      graph.at(e instanceof SAXParseException located ? located.getLineNumber() : graph.line());
      throw new InputException(
          "The XML is malformed or empty; correct it, or export it again. "
              + Names.printable(String.valueOf(e.getMessage()), 200),
          e);
    }
  }

  private static SAXParser parserFor(GraphMlReader handler) {
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      SAXParser parser = factory.newSAXParser();
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      parser.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
      parser.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
      // No entity can be declared, so these would only count harmless ones such as &amp;.
      parser.setProperty("jdk.xml.totalEntitySizeLimit", 0);
      parser.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
      return parser;
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("The JDK's XML parser lacks a standard setting.", e);
    }
  }

  @Override
  public void setDocumentLocator(Locator locator) {
    this.locator = locator;
  }

  /** Called before the parser reads any declaration, inside the file or outside it. */
  @Override
  public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
    noteLine();
    throw new InputException(
        "A DOCTYPE can pull in other files and expand entities, and GraphML needs none; remove it.");
  }

  @Override
  public void startElement(String uri, String name, String qualifiedName, Attributes attributes) {
    noteLine();
    open.push(
        switch (open.peek()) {
          case null -> root(name);
          case Root root when name.equals("key") -> key(attributes);
          case Root root when name.equals("graph") -> topGraph(attributes);
          case Key key when name.equals("default") -> costText(key.name());
          case Graph parent -> inGraph(name, attributes, parent);
          case Node node when name.equals("graph") -> nestedGraph(attributes);
          case Edge edge when name.equals("data") -> data(required(attributes, "data", "key"));
          default -> new Ignored();
        });
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    if (open.peek() instanceof CostText value) {
      value.text().append(characters, start, length);
    }
  }

  @Override
  public void endElement(String uri, String name, String qualifiedName) {
    switch (open.pop()) {
      case CostText value when open.peek() instanceof Key ->
          defaultCost = defaultCost.with(value.attribute(), value.text().toString());
      case CostText value -> cost = cost.with(value.attribute(), value.text().toString());
      case Node node -> {
        graph.at(node.line());
        graph.node(node.id());
      }
      case Edge edge -> {
        graph.at(edge.line());
        graph.linkDeclared(edge.source(), edge.target(), cost.value(), edge.directed());
      }
      default -> {}
    }
  }

  private static Element root(String name) {
    if (!name.equals("graphml")) {
      throw new InputException(
          "The root element is "
              + Names.quote(name)
              + ", not graphml; export the graph as GraphML.");
    }
    return new Root();
  }

  private Element key(Attributes attributes) {
    if (foundGraph) {
      throw new InputException("A <key> comes after the graph; move it above.");
    }
    String id = required(attributes, "key", "id");
    String domain = Objects.requireNonNullElse(attributes.getValue("for"), "all");
    boolean ofEdges = domain.equals("edge") || domain.equals("all");
    String name = ofEdges ? Objects.requireNonNullElse(attributes.getValue("attr.name"), id) : "";
    // Some exporters use one id for a node's key and an edge's.
    edgeAttributeNames.merge(id, name, (earlier, later) -> later.isEmpty() ? earlier : later);
    return new Key(name);
  }

  private Element data(String key) {
    return costText(edgeAttributeNames.getOrDefault(key, key));
  }

  private static Element costText(String attribute) {
    return Cost.isAttribute(attribute)
        ? new CostText(attribute, new StringBuilder())
        : new Ignored();
  }

  private Element topGraph(Attributes attributes) {
    if (foundGraph) {
      throw new InputException("A second graph starts here; keep one graph in a file.");
    }
    foundGraph = true;
    return graphWith(attributes);
  }

  private Element nestedGraph(Attributes attributes) {
    open.pop();
    open.push(new Group());
    return graphWith(attributes);
  }

  private static Element graphWith(Attributes attributes) {
    return new Graph("directed".equals(attributes.getValue("edgedefault")));
  }

  private Element inGraph(String name, Attributes attributes, Graph parent) {
    return switch (name) {
      case "node" -> node(required(attributes, name, "id"));
      case "edge" -> edge(attributes, parent);
      case "hyperedge" ->
          throw new InputException("A link has two ends; replace the hyperedge with edges.");
      case "locator" ->
          throw new InputException("The graph is kept in another file; put it in this one.");
      default -> new Ignored();
    };
  }

  private Element node(String id) {
    graph.declare(id);
    return new Node(id, graph.line());
  }

  private Element edge(Attributes attributes, Graph parent) {
    String directed = attributes.getValue("directed");
    cost = defaultCost;
    // Not standard, but what people write by hand.
    for (int i = 0; i < attributes.getLength(); i++) {
      cost = cost.with(attributes.getLocalName(i), attributes.getValue(i));
    }
    return new Edge(
        required(attributes, "edge", "source"),
        required(attributes, "edge", "target"),
        directed == null ? parent.directed() : directed.equals("true") || directed.equals("1"),
        graph.line());
  }

  private static String required(Attributes attributes, String element, String name) {
    String value = attributes.getValue(name);
    if (value == null) {
      throw new InputException("This <%s> has no %s; give it one.".formatted(element, name));
    }
    return value;
  }

  private void noteLine() {
    graph.at(locator == null ? 0 : locator.getLineNumber());
  }
}
