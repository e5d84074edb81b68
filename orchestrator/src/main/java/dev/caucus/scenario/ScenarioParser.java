package dev.caucus.scenario;

import dev.caucus.machine.InputException;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Topology;
import dev.caucus.scenario.Scenario.Line;
import dev.caucus.scenario.Scenario.Run;
import dev.caucus.topofile.Topologies;
import dev.caucus.topology.Generators;
import dev.caucus.topology.Names;
import dev.caucus.usercode.AlgorithmSource;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Splits a scenario's text into runs, and sets each up. {@link StatementParser} does the rest. */
final class ScenarioParser {
  private static final String VERSION = "1";
  private static final int MAX_NODES = 1000;
  private static final int MAX_RUNS = 100;

  /** What comes along when a line is copied from `caucus simulate`, and what to do about it. */
  private static final Map<String, String> COMMAND_OPTIONS =
      Map.of(
          "explain", "write `explain` on the next line",
          "trace", "give it to `caucus play`",
          "schedule", "the oldest message arrives first, unless you give a --seed",
          "faults", "write the faults as statements, such as `crash 3`");

  private final Path file;
  private final List<Run> runs = new ArrayList<>();
  // What is said just before a run introduces that run, so it waits for the next statement.
  private final List<Line> said = new ArrayList<>();
  private final Map<String, AlgorithmSource> algorithms = new HashMap<>();
  private @Nullable StatementParser statements;

  ScenarioParser(Path file) {
    this.file = file;
  }

  Scenario parse(String text) {
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      try {
        parseLine(i + 1, lines.get(i));
      } catch (InputException e) {
        throw new InputException(Scenario.placeOf(file, i + 1) + ": " + e.getMessage(), e);
      }
    }
    if (runs.isEmpty()) {
      throw new InputException(
          file + " has no run; add a line such as `run franklin --topology ring:5`.");
    }
    runs.getLast().lines().addAll(said);
    return new Scenario(List.copyOf(runs));
  }

  private void parseLine(int number, String line) {
    Words words = new Words(line);
    if (!words.hasNext()) {
      return;
    }
    if (words.take("say")) {
      String text = line.substring(line.indexOf(words.text()) + "say".length()).strip();
      said.add(new Line(file, number, text, new Statement.Say(text)));
    } else if (words.take("version")) {
      requireVersion(words);
    } else {
      Statement statement = words.take("run") ? begin(words) : parseInRun(words);
      List<Line> lines = runs.getLast().lines();
      lines.addAll(said);
      said.clear();
      lines.add(new Line(file, number, words.text(), statement));
    }
  }

  private static void requireVersion(Words words) {
    String version = words.next("the number " + VERSION);
    if (!version.equals(VERSION)) {
      throw new InputException(
          "This Caucus reads scenarios of version %s, not %s; use a newer Caucus."
              .formatted(VERSION, Names.quote(version)));
    }
    words.requireEnd();
  }

  private Statement parseInRun(Words words) {
    if (statements == null) {
      throw new InputException(
          Names.quote(words.text())
              + " comes before any run; begin with a line such as `run franklin --topology"
              + " ring:5`, or put # before a comment.");
    }
    return statements.parse(words);
  }

  private Statement begin(Words words) {
    if (runs.size() == MAX_RUNS) {
      throw new InputException("This is past the limit of " + MAX_RUNS + " runs; split the file.");
    }
    String name = words.next("an algorithm");
    AlgorithmSource source =
        algorithms.computeIfAbsent(
            name.endsWith(".java") ? besideScenario(name) : name, AlgorithmSource::resolve);
    Map<String, String> options = options(words);
    OptionalLong seed = seed(options.remove("seed"));
    Topology topology = topology(options.remove("topology"), seed.orElse(1));
    String initiators = options.remove("initiators");
    List<String> names = initiators == null ? List.of() : List.of(initiators.split(",", -1));
    Setup setup = Setup.of(source.algorithm(), topology, names, options);
    runs.add(new Run(setup, source.classes(), seed, new ArrayList<>()));
    statements = new StatementParser(new Vocabulary(setup));
    return new Statement.Begin();
  }

  private static Map<String, String> options(Words words) {
    Map<String, String> options = new TreeMap<>();
    while (words.hasNext()) {
      String option = words.next("an option");
      if (!option.startsWith("--")) {
        throw Words.misplaced(
            option, "an option, such as --topology ring:5, and no space in a list");
      }
      String[] parts = option.substring(2).split("=", 2);
      if (COMMAND_OPTIONS.containsKey(parts[0])) {
        throw new InputException(
            "A run takes no --%s; %s.".formatted(parts[0], COMMAND_OPTIONS.get(parts[0])));
      }
      String value = parts.length == 2 ? parts[1] : words.next("a value for " + option);
      if (options.put(parts[0], value) != null) {
        throw new InputException("--" + parts[0] + " is given twice; remove one.");
      }
    }
    return options;
  }

  private static OptionalLong seed(@Nullable String text) {
    if (text != null && !text.matches("-?\\d{1,18}")) {
      throw Words.misplaced(text, "a whole number as the seed");
    }
    return text == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(text));
  }

  private Topology topology(@Nullable String text, long seed) {
    if (text == null) {
      throw new InputException("The run has no network; add one, such as --topology ring:5.");
    }
    Topology topology =
        Topologies.read(Generators.isGenerator(text) ? text : besideScenario(text), seed);
    if (topology.size() > MAX_NODES) {
      throw new InputException(
          "A scenario records every step, so its limit is %s nodes; use `caucus simulate` for more."
              .formatted(MAX_NODES));
    }
    return topology;
  }

  private String besideScenario(String path) {
    try {
      return file.resolveSibling(path).toString();
    } catch (InvalidPathException e) {
      throw new InputException(Names.quote(path) + " is not a path; check its spelling.", e);
    }
  }
}
