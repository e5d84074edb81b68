package dev.caucus.topofile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Topology;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.csv.CSVFormat;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedPseudograph;
import org.jgrapht.graph.WeightedPseudograph;
import org.jgrapht.nio.DefaultAttribute;
import org.jgrapht.nio.dot.DOTExporter;
import org.jgrapht.nio.gml.GmlExporter;
import org.jgrapht.nio.graphml.GraphMLExporter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other people's writers put random graphs in each format, and the same links must come back. */
class WrittenThenReadTest extends FileFixture {
  @ParameterizedTest
  @ValueSource(strings = {"csv", "graphml", "gml", "dot"})
  void readsWhatWasWritten(String format) throws IOException {
    for (int seed = 0; seed < 60; seed++) {
      boolean directed = format.equals("csv") || seed % 2 == 0;
      Graph<String, DefaultWeightedEdge> graph = randomGraph(directed, new Random(seed));

      Topology read = read(format, write(format, graph).getBytes(UTF_8));

      assertThat(read.nodes()).map(NodeId::name).hasSameElementsAs(graph.vertexSet());
      assertThat(costsIn(read)).as("seed %d", seed).isEqualTo(expectedCosts(graph));
    }
  }

  /** Connected, with parallel links, self-loops and zero costs. */
  private static Graph<String, DefaultWeightedEdge> randomGraph(boolean directed, Random random) {
    Graph<String, DefaultWeightedEdge> graph =
        directed
            ? new DirectedWeightedPseudograph<>(DefaultWeightedEdge.class)
            : new WeightedPseudograph<>(DefaultWeightedEdge.class);
    int size = 1 + random.nextInt(15);
    for (int i = 0; i < 3 * size; i++) {
      String from = Integer.toString(i < size ? i : random.nextInt(size));
      graph.addVertex(from);
      String to = Integer.toString(random.nextInt(Math.clamp(i, 1, size)));
      graph.setEdgeWeight(graph.addEdge(from, to), random.nextInt(12) / 4.0);
    }
    return graph;
  }

  private static String write(String format, Graph<String, DefaultWeightedEdge> graph)
      throws IOException {
    StringWriter text = new StringWriter();
    switch (format) {
      case "graphml" -> {
        var exporter = new GraphMLExporter<String, DefaultWeightedEdge>(name -> name);
        exporter.setExportEdgeWeights(true);
        exporter.exportGraph(graph, text);
      }
      case "gml" -> {
        var exporter = new GmlExporter<String, DefaultWeightedEdge>();
        exporter.setVertexIdProvider(name -> name);
        exporter.setParameter(GmlExporter.Parameter.EXPORT_EDGE_WEIGHTS, true);
        exporter.exportGraph(graph, text);
      }
      case "dot" -> {
        var exporter = new DOTExporter<String, DefaultWeightedEdge>(name -> name);
        exporter.setEdgeAttributeProvider(
            edge -> Map.of("cost", DefaultAttribute.createAttribute(graph.getEdgeWeight(edge))));
        exporter.exportGraph(graph, text);
      }
      default -> {
        for (DefaultWeightedEdge edge : graph.edgeSet()) {
          CSVFormat.EXCEL.printRecord(
              text,
              graph.getEdgeSource(edge),
              graph.getEdgeTarget(edge),
              graph.getEdgeWeight(edge));
        }
      }
    }
    return text.toString();
  }

  private static Map<List<String>, Double> expectedCosts(Graph<String, DefaultWeightedEdge> graph) {
    Map<List<String>, Double> costs = new HashMap<>();
    for (String from : graph.vertexSet()) {
      for (String to : graph.vertexSet()) {
        var given =
            graph.containsEdge(from, to)
                ? graph.getAllEdges(from, to)
                : graph.getAllEdges(to, from);
        if (!from.equals(to)) {
          given.forEach(
              edge -> costs.merge(List.of(from, to), graph.getEdgeWeight(edge), Math::min));
        }
      }
    }
    return costs;
  }

  private static Map<List<String>, Double> costsIn(Topology topology) {
    Map<List<String>, Double> costs = new HashMap<>();
    for (NodeId from : topology.nodes()) {
      for (NodeId to : topology.neighbours(from)) {
        costs.put(List.of(from.name(), to.name()), topology.cost(from, to));
      }
    }
    return costs;
  }
}
