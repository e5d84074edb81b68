package dev.caucus.machine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** All that is fixed before a run starts: the algorithm, its network, initiators and settings. */
public final class Setup {
  private final Algorithm algorithm;
  private final Topology topology;
  // Unlike a list, an array gives a node without loading it, which in a large run is a cache miss.
  private final NodeId[] ring;
  private final SortedMap<String, String> settings;
  private final Map<String, Object> parsed = new ConcurrentHashMap<>();
  private final BitSet initiating = new BitSet();
  private List<NodeId> initiators = List.of();
  private List<NodeId> processes;
  private volatile @Nullable Map<String, NodeId> byName;

  private Setup(Algorithm algorithm, Topology topology, Map<String, String> settings) {
    this.algorithm = algorithm;
    this.topology = topology;
    this.settings = Collections.unmodifiableSortedMap(new TreeMap<>(settings));
    this.processes = topology.nodes();
    this.ring = topology.nodes().toArray(NodeId[]::new);
  }

  /**
   * Lays the algorithm's shape over the given topology.
   *
   * @param initiators names of nodes; none means the algorithm's default
   * @param settings the text given for each {@link Parameter}, by name
   * @throws InputException if the algorithm cannot run like this
   */
  public static Setup of(
      Algorithm algorithm, Topology given, List<String> initiators, Map<String, String> settings) {
    Setup setup = new Setup(algorithm, algorithm.shape().over(given), settings);
    setup.parseSettings();
    setup.chooseInitiators(initiators);
    setup.addHelpers();
    algorithm.validate(setup);
    return setup;
  }

  public static Setup of(Algorithm algorithm, Topology given) {
    return of(algorithm, given, List.of(), Map.of());
  }

  private void parseSettings() {
    List<String> known = algorithm.parameters().stream().map(Parameter::name).toList();
    for (String name : settings.keySet()) {
      if (!known.contains(name)) {
        throw new InputException(
            "%s takes no --%s; leave it out.".formatted(algorithm.name(), name));
      }
    }
    algorithm.parameters().forEach(this::get);
  }

  private void chooseInitiators(List<String> names) {
    initiators =
        names.isEmpty()
            ? algorithm.defaultInitiators(this)
            : names.stream().map(this::node).distinct().toList();
    initiators.forEach(node -> initiating.set(node.index()));
  }

  private void addHelpers() {
    List<String> names = algorithm.helpers(this);
    if (names.isEmpty()) {
      return;
    }
    List<NodeId> all = new ArrayList<>(topology.nodes());
    for (String name : names) {
      if (index().containsKey(name)) {
        throw new InputException(
            "%s has a process of its own named '%s'; rename that node."
                .formatted(algorithm.name(), name));
      }
      all.add(new NodeId(all.size(), topology.size() - all.size() - 1L, name));
    }
    processes = List.copyOf(all);
    byName = null;
  }

  public Algorithm algorithm() {
    return algorithm;
  }

  /** The network with the algorithm's shape laid over it. */
  public Topology topology() {
    return topology;
  }

  /** The topology's nodes, in their listed order. */
  public List<NodeId> nodes() {
    return topology.nodes();
  }

  /** The nodes, then the algorithm's helpers. */
  public List<NodeId> processes() {
    return processes;
  }

  /** The process's index, found without loading it if it is listed next to the sender. */
  @SuppressWarnings("ReferenceEquality") // equals would load it.
  public int indexOf(NodeId process, int sender) {
    if (sender + 1 < ring.length && ring[sender + 1] == process) {
      return sender + 1;
    }
    return sender > 0 && sender <= ring.length && ring[sender - 1] == process
        ? sender - 1
        : process.index();
  }

  NodeId after(int index) {
    return ring[index + 1 == ring.length ? 0 : index + 1];
  }

  NodeId before(int index) {
    return ring[(index == 0 ? ring.length : index) - 1];
  }

  public List<NodeId> initiators() {
    return initiators;
  }

  public boolean isInitiator(NodeId node) {
    return initiating.get(node.index());
  }

  /** The process of that name. */
  public NodeId node(String name) {
    NodeId node = index().get(name);
    if (node == null) {
      List<String> some = nodes().stream().limit(12).map(NodeId::name).toList();
      throw new InputException(
          "There is no node '%s' in this run; choose from %s%s."
              .formatted(
                  name, String.join(", ", some), some.size() < nodes().size() ? " and so on" : ""));
    }
    return node;
  }

  /** The settings that were given, as text. */
  public SortedMap<String, String> settings() {
    return settings;
  }

  /** The parameter's value, parsed once for the whole run. */
  @SuppressWarnings("unchecked") // Only this parameter's parser stores under its name.
  public <T> T get(Parameter<T> parameter) {
    Object known = parsed.get(parameter.name());
    if (known != null) {
      return (T) known;
    }
    T value =
        parameter.parser().apply(settings.getOrDefault(parameter.name(), parameter.defaultText()));
    parsed.put(parameter.name(), value);
    return value;
  }

  // Built on demand, because most large runs never look a name up.
  private Map<String, NodeId> index() {
    Map<String, NodeId> index = byName;
    if (index == null) {
      index = HashMap.newHashMap(processes.size());
      for (NodeId node : processes) {
        index.put(node.name(), node);
      }
      byName = index;
    }
    return index;
  }
}
