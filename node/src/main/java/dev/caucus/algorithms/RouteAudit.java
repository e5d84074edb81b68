package dev.caucus.algorithms;

import dev.caucus.machine.NodeId;
import dev.caucus.machine.Outcome;
import dev.caucus.machine.Report;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Judges the tables of {@link Routes} without working them out again. They are right if the next
 * hops lead to the destination at the stated cost, and no neighbour offers less.
 */
final class RouteAudit {
  private static final int MOST_COLUMNS = 8;

  private final Setup setup;
  private final List<NodeId> destinations;
  private final List<List<Routes.Route>> tables;

  RouteAudit(Setup setup, List<Report> reports) {
    this.setup = setup;
    destinations = setup.initiators();
    tables =
        reports.stream()
            .map(report -> Verdicts.output(report, Routes.RoutingTable.class).routes())
            .toList();
  }

  Outcome outcome() {
    for (int column = 0; column < destinations.size(); column++) {
      Optional<String> problem = problem(column);
      if (problem.isPresent()) {
        return Outcome.failed(problem.get());
      }
    }
    List<Integer> columns = Views.list(destinations.size(), column -> column);
    Map<String, ?> byNode =
        Views.map(
            setup.nodes(),
            NodeId::name,
            node ->
                Views.map(
                    columns,
                    column -> destinations.get(column).name(),
                    column -> Values.variables(route(node, column))));
    return new Outcome(
        null,
        Map.of("tables", byNode),
        List.of(destinations.size() <= MOST_COLUMNS ? matrix() : listing()));
  }

  private Optional<String> problem(int column) {
    NodeId destination = destinations.get(column);
    int[] hops = tables.stream().mapToInt(t -> Forest.indexOf(t.get(column).via())).toArray();
    if (!Forest.isOneTree(hops, destination)) {
      return Optional.of("The next hops do not all lead to " + destination + ".");
    }
    for (NodeId node : setup.nodes()) {
      Routes.Route route = route(node, column);
      double real = route.via() == null ? 0 : costVia(node, route.via(), column);
      if (route.cost() != real) {
        return Optional.of(
            "%s puts its route to %s at %s, but it costs %s."
                .formatted(node, destination, text(route.cost()), text(real)));
      }
      for (NodeId neighbour : setup.topology().neighbours(node)) {
        if (costVia(node, neighbour, column) < real) {
          return Optional.of(
              "%s missed a shorter route to %s, via %s.".formatted(node, destination, neighbour));
        }
      }
    }
    return Optional.empty();
  }

  private double costVia(NodeId node, NodeId neighbour, int column) {
    return route(neighbour, column).cost() + setup.topology().cost(node, neighbour);
  }

  private Routes.Route route(NodeId node, int column) {
    return tables.get(node.index()).get(column);
  }

  private Outcome.Table matrix() {
    List<String> columns = new ArrayList<>(List.of("FROM"));
    destinations.forEach(destination -> columns.add("TO " + destination));
    return new Outcome.Table("Routing tables", columns, Views.list(setup.nodes(), this::matrixRow));
  }

  private List<String> matrixRow(NodeId node) {
    List<String> row = new ArrayList<>(List.of(node.name()));
    for (Routes.Route route : tables.get(node.index())) {
      row.add(route.via() == null ? "-" : text(route.cost()) + " via " + route.via());
    }
    return row;
  }

  private Outcome.Table listing() {
    int width = destinations.size();
    return new Outcome.Table(
        "Routing tables",
        List.of("FROM", "TO", "COST", "VIA"),
        Views.list(
            tables.size() * width, row -> listingRow(setup.nodes().get(row / width), row % width)));
  }

  private List<String> listingRow(NodeId node, int column) {
    Routes.Route route = route(node, column);
    String via = route.via() == null ? "-" : route.via().name();
    return List.of(node.name(), destinations.get(column).name(), text(route.cost()), via);
  }

  private static String text(double cost) {
    return Values.number(cost).toString();
  }
}
