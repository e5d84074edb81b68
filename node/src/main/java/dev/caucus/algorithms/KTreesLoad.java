package dev.caucus.algorithms;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Parameter;
import dev.caucus.machine.Setup;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** The settings of {@link KTrees}: where the tokens begin, and who asks for them how often. */
final class KTreesLoad {
  private static final int MAX_PERMITS = 1024;
  private static final int MAX_ENTRIES = 1_000_000;

  /** Entries times K. The history keeps a vector of K counts for each entry. */
  private static final long MAX_HISTORY = 50_000_000;

  /** Walks that run side by side keep all their hops in memory. */
  private static final long MAX_WALKED = 10_000_000;

  private static final Parameter<Integer> PERMITS =
      Parameter.count("permits", "K, the number of tokens and of trees.", 1, 1, MAX_PERMITS);
  private static final Parameter<List<String>> ROOTS =
      names("roots", "The nodes that begin with a token. Without it, they are evenly spaced.");
  static final Parameter<Duration> HOLD =
      Parameter.duration("hold", "How long a node stays inside.", "2ms", Duration.ZERO);
  static final Parameter<Duration> PAUSE =
      Parameter.duration(
          "pause", "How long a node rests before each request.", "2ms", Duration.ZERO);
  private static final Parameter<Integer> ENTRIES =
      Parameter.count(
          "entries",
          "Entries in all, shared among the initiators. Without it, each enters once.",
          0,
          0,
          MAX_ENTRIES);
  private static final Parameter<List<String>> REQUESTS =
      names("requests", "Nodes that ask one after another, in place of --entries.");

  static final List<Parameter<?>> PARAMETERS =
      List.of(PERMITS, ROOTS, HOLD, PAUSE, ENTRIES, REQUESTS);

  private final Setup setup;

  KTreesLoad(Setup setup) {
    this.setup = setup;
  }

  private static Parameter<List<String>> names(String name, String description) {
    return new Parameter<>(
        name,
        "NODES",
        description,
        "",
        text -> Stream.of(text.split(",")).map(String::strip).filter(n -> !n.isEmpty()).toList());
  }

  int permits() {
    List<String> roots = setup.get(ROOTS);
    return roots.isEmpty() ? setup.get(PERMITS) : roots.size();
  }

  boolean isRoot(NodeId node) {
    List<String> roots = setup.get(ROOTS);
    return roots.isEmpty()
        ? (long) node.index() * permits() % setup.nodes().size() < permits()
        : roots.contains(node.name());
  }

  List<NodeId> requests() {
    return setup.get(REQUESTS).stream().map(setup::node).toList();
  }

  /** The entries that the initiators make unprompted. */
  int entries() {
    return isGiven(ENTRIES) || isGiven(REQUESTS) ? setup.get(ENTRIES) : setup.initiators().size();
  }

  /** One node's part of {@link #entries}. A remainder is spread evenly, too. */
  int share(NodeId node) {
    if (!setup.isInitiator(node)) {
      return 0;
    }
    List<NodeId> askers = setup.initiators();
    long rank = askers.size() == setup.nodes().size() ? node.index() : askers.indexOf(node);
    return (int) ((rank + 1) * entries() / askers.size() - rank * entries() / askers.size());
  }

  private boolean isGiven(Parameter<?> parameter) {
    return setup.settings().containsKey(parameter.name());
  }

  void validate() {
    validateRoots();
    if (isGiven(ENTRIES) && isGiven(REQUESTS)) {
      throw new InputException("--entries and --requests both say who asks; give one of them.");
    }
    if (isGiven(REQUESTS) && requests().isEmpty()) {
      throw new InputException("--requests names no node; list some, as in 5,3,1.");
    }
    long mostEntries = Math.min(MAX_ENTRIES, MAX_HISTORY / permits());
    if (entries() > mostEntries) {
      throw Verdicts.refusal(
          "With K = %d the history of %,d entries would not fit; give --entries of at most %,d.",
          permits(), entries(), mostEntries);
    }
    if (walksAreTooLong()) {
      throw Verdicts.refusal(
          "The first requests would walk over %,d hops together, which would not fit;"
              + " give fewer --entries or more --permits.",
          MAX_WALKED);
    }
  }

  private void validateRoots() {
    List<String> roots = setup.get(ROOTS);
    if (roots.stream().map(setup::node).distinct().count() < roots.size()) {
      throw new InputException(
          "--roots names a node twice; a root has one token, so name it once.");
    }
    if (isGiven(PERMITS) && setup.get(PERMITS) != permits()) {
      throw Verdicts.refusal(
          "--permits is %d, but --roots names %d; give one root for each permit.",
          setup.get(PERMITS), roots.size());
    }
    int most = Math.min(MAX_PERMITS, setup.nodes().size());
    if (permits() > most) {
      throw Verdicts.refusal(
          "K is %,d, but each token needs a root of its own; give --permits of at most %,d.",
          permits(), most);
    }
  }

  /**
   * The trees grow only once a first walk has found one, and all walks run until then. After that
   * each takes about 2 sqrt(N/K) hops before a growing tree catches it.
   */
  private boolean walksAreTooLong() {
    List<NodeId> askers = setup.initiators().stream().filter(node -> share(node) > 0).toList();
    int size = setup.nodes().size();
    long hopsEach = MAX_WALKED / Math.max(1, askers.size());
    if (hopsEach >= 2L * size) {
      return false;
    }
    if (hopsEach < 2 * Math.sqrt((double) size / permits())) {
      return true;
    }
    BitSet members = firstMembers();
    List<NodeId> outsiders = askers.stream().filter(node -> !members.get(node.index())).toList();
    return !outsiders.isEmpty()
        && outsiders.stream()
            .noneMatch(node -> findsTree(node, members, MAX_WALKED / outsiders.size()));
  }

  private BitSet firstMembers() {
    BitSet members = new BitSet();
    for (NodeId root : setup.nodes().stream().filter(this::isRoot).toList()) {
      members.set(root.index());
      setup.topology().neighbours(root).forEach(neighbour -> members.set(neighbour.index()));
    }
    return members;
  }

  private boolean findsTree(NodeId start, BitSet members, long mostHops) {
    Trail seen = Trail.of(List.of());
    NodeId here = start;
    for (long hops = 0; hops < mostHops && !members.get(here.index()); hops++) {
      seen = seen.including(here);
      here = seen.nextHop(here, setup.topology().neighbours(here));
    }
    return members.get(here.index());
  }
}
