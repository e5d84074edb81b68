package dev.caucus.topology;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Topology;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Topologies given by a shape and a size, such as {@code ring:8}. Every link costs 1. */
public final class Generators {
  public static final String EXAMPLES =
      "ring:8, ring:3,1,2, line:8, complete:8, star:8, grid:4x5, random:100 or shuffled-ring:100";

  private static final Set<String> SHAPES =
      Set.of("ring", "line", "complete", "star", "grid", "random", "shuffled-ring");

  private Generators() {}

  /** Whether the text starts with a known shape and a colon, whatever follows. */
  public static boolean isGenerator(String text) {
    return SHAPES.contains(shapeOf(text));
  }

  public static Topology generate(String text, long seed) {
    String size = text.substring(text.indexOf(':') + 1).strip();
    return switch (shapeOf(text)) {
      case "ring" -> ring(nodes(size));
      case "line" -> line(nodes(size));
      case "complete" -> new Links().among(nodes(size)).asComplete();
      case "star" -> star(nodes(size));
      case "grid" -> grid(size);
      case "random" -> random(count(size), randomFrom(seed));
      case "shuffled-ring" -> ring(numbered(shuffled(count(size), randomFrom(seed))));
      default ->
          throw new InputException(
              Names.quote(text) + " is not a generator; use one such as " + EXAMPLES + ".");
    };
  }

  private static String shapeOf(String text) {
    return text.substring(0, Math.max(0, text.indexOf(':')));
  }

  private static Topology ring(List<NodeId> nodes) {
    Links links = new Links();
    for (int i = 0; i < nodes.size(); i++) {
      links.add(i, (i + 1) % nodes.size());
    }
    return links.among(nodes);
  }

  private static Topology line(List<NodeId> nodes) {
    return inRowsOf(nodes.size(), nodes);
  }

  private static Topology star(List<NodeId> nodes) {
    Links links = new Links();
    for (int i = 1; i < nodes.size(); i++) {
      links.add(0, i);
    }
    return links.among(nodes);
  }

  private static Topology grid(String size) {
    String[] sides = size.split("[xX×]", -1);
    if (sides.length != 2) {
      throw new InputException(
          Names.quote(size) + " is not a grid's size; give rows and columns, as in grid:4x5.");
    }
    int rows = count(sides[0].strip());
    int columns = count(sides[1].strip());
    Limits.checkNodes((long) rows * columns);
    return inRowsOf(columns, numbered(inOrder(rows * columns)));
  }

  private static Topology inRowsOf(int columns, List<NodeId> nodes) {
    Links links = new Links();
    for (int i = 0; i < nodes.size(); i++) {
      if (i % columns > 0) {
        links.add(i - 1, i);
      }
      if (i >= columns) {
        links.add(i - columns, i);
      }
    }
    return links.among(nodes);
  }

  /** A random spanning tree, and as many links again between random pairs. */
  private static Topology random(int count, Random random) {
    int[] order = shuffled(count, random);
    Links links = new Links();
    for (int i = 1; i < count; i++) {
      links.add(order[i], order[random.nextInt(i)]);
    }
    for (int i = 0; i <= count; i++) {
      links.add(random.nextInt(count), random.nextInt(count));
    }
    return links.among(numbered(inOrder(count)));
  }

  /**
   * Of the JDK's generators, only Random has its sequence fixed by the specification. It starts
   * alike from nearby seeds, so the seed is spread over all its bits first.
   */
  private static Random randomFrom(long seed) {
    long spread = seed * 0x9E3779B97F4A7C15L;
    return new Random(spread ^ (spread >>> 32));
  }

  private static int[] shuffled(int count, Random random) {
    int[] order = new int[count];
    for (int i = 0; i < count; i++) {
      int other = random.nextInt(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }

  private static int[] inOrder(int count) {
    int[] order = new int[count];
    Arrays.setAll(order, i -> i);
    return order;
  }

  private static List<NodeId> nodes(String size) {
    return size.contains(",") ? listed(size) : numbered(inOrder(count(size)));
  }

  private static List<NodeId> numbered(int[] order) {
    List<NodeId> nodes = new ArrayList<>(order.length);
    for (int i = 0; i < order.length; i++) {
      int id = order[i] + 1;
      nodes.add(new NodeId(i, id, Integer.toString(id)));
    }
    return nodes;
  }

  private static List<NodeId> listed(String list) {
    if (list.matches("[1-9]\\d{0,2}(,\\d{3})?,0\\d\\d")) {
      throw new InputException(
          Names.quote(list) + " could be a count or a list; write a count without commas.");
    }
    List<String> names = Arrays.stream(list.split(",", -1)).map(String::strip).toList();
    Limits.checkNodes(names.size());
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      Names.check(name);
      if (!seen.add(name)) {
        throw new InputException(
            "The node %s is a duplicate; list each node once.".formatted(Names.quote(name)));
      }
    }
    return Names.identify(names);
  }

  private static int count(String text) {
    BigInteger count = NaturalOrder.isWholeNumber(text) ? new BigInteger(text) : BigInteger.ZERO;
    if (count.signum() == 0) {
      throw new InputException(
          "%s is not a number of nodes; give a whole number from 1 up, as in %s."
              .formatted(Names.quote(text), EXAMPLES));
    }
    Limits.checkNodes(count.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue());
    return count.intValue();
  }
}
