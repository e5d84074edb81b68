package dev.caucus.cli;

import dev.caucus.catalog.Catalog;
import dev.caucus.console.Output;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Topology;
import dev.caucus.topofile.Topologies;
import dev.caucus.topology.Generators;
import dev.caucus.tracefile.OutputFiles;
import dev.caucus.tracefile.TraceWriter;
import dev.caucus.usercode.AlgorithmSource;
import dev.caucus.usercode.LoopWatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What to run, on which network, and what to record: the options that all runs share. */
final class RunOptions {
  @Parameters(
      index = "0",
      paramLabel = "ALGORITHM",
      completionCandidates = AlgorithmNames.class,
      description = "A Java file of your own, or one of ${COMPLETION-CANDIDATES}.")
  private String algorithmText;

  @Option(
      names = "--topology",
      paramLabel = "T",
      order = 1,
      description = {"A GraphML, GML, DOT or CSV file, or a generator:", Generators.EXAMPLES + "."})
  private @Nullable String topologyText;

  @Option(
      names = "--initiators",
      paramLabel = "NODE",
      split = ",",
      order = 2,
      description = "The nodes that start. For most algorithms the default is all.")
  private List<String> initiators = new ArrayList<>();

  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 3,
      description = "Fixes a random topology, and a simulated run. The default is 1.")
  private long seed = 1;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      order = 4,
      description = "Write the steps to a file, for `caucus view` and `caucus export`.")
  private @Nullable Path trace;

  @Option(
      names = "--explain",
      order = 5,
      description = "Print each step with the variables that it changed.")
  private boolean explain;

  private final Map<String, AlgorithmSource> resolved = new HashMap<>();
  private @Nullable SettingOptions settings;

  @Spec(Spec.Target.MIXEE)
  void addSettingsTo(CommandSpec command) {
    SettingOptions offered = new SettingOptions(command);
    settings = offered;
    offered.offer(Catalog.all());
    command.preprocessor(
        (arguments, spec, argument, info) -> {
          try {
            offered.offer(usersAlgorithms(arguments));
          } catch (InputException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
          }
          return false;
        });
  }

  AlgorithmSource source() {
    return resolve(algorithmText);
  }

  Algorithm algorithm() {
    return source().algorithm();
  }

  /** ALGORITHM as a list with commas, which a sweep takes. */
  List<Algorithm> algorithms() {
    return AlgorithmNames.split(algorithmText).stream().map(n -> resolve(n).algorithm()).toList();
  }

  /** Empty without --topology. Each call reads or generates it anew. */
  Optional<Topology> topology() {
    return topologyText().map(text -> Topologies.read(text, seed));
  }

  Optional<String> topologyText() {
    return Optional.ofNullable(topologyText);
  }

  /** For a command that cannot do without --topology. */
  Setup setup() {
    Algorithm algorithm = algorithm();
    return Setup.of(algorithm, Topologies.read(requiredTopology(), seed), initiators, settings());
  }

  Setup setup(Topology given) {
    return Setup.of(algorithm(), given, initiators, settings());
  }

  String requiredTopology() {
    return topologyText()
        .orElseThrow(() -> new InputException("Give a network, such as --topology ring:5."));
  }

  List<String> initiators() {
    return initiators;
  }

  Map<String, String> settings() {
    return Objects.requireNonNull(settings).given();
  }

  long seed() {
    return seed;
  }

  /** The file of --trace, once it is known that it can be written and is none of the inputs. */
  Optional<Path> trace() {
    return Optional.ofNullable(trace).map(this::writable).map(TraceWriter::requireName);
  }

  /** Refuses a file that cannot be written, or that this run reads. */
  Path writable(Path file) {
    AlgorithmNames.split(algorithmText)
        .forEach(source -> OutputFiles.requireWritable(file, Path.of(source)));
    topologyText().ifPresent(text -> OutputFiles.requireWritable(file, Path.of(text)));
    return file;
  }

  LoopWatch watchForLoops(Output out) {
    Set<String> classes = new HashSet<>();
    resolved.values().forEach(source -> classes.addAll(source.classes().keySet()));
    return new LoopWatch(classes, out::progress);
  }

  boolean explains() {
    return explain;
  }

  /** Whether --trace or --explain was given. */
  boolean wantsSteps() {
    return explain || trace != null;
  }

  /** Carries out --trace and --explain. The origin, such as "live", goes in the trace's header. */
  Recording record(Setup setup, String origin, Output out) {
    return new Recording(trace().orElse(null), explain, setup, origin, out);
  }

  /** What was typed for one of {@link #algorithms}: its name, or its file. */
  String typedFor(Algorithm algorithm) {
    return AlgorithmNames.split(algorithmText).get(algorithms().indexOf(algorithm));
  }

  private AlgorithmSource resolve(String nameOrPath) {
    return resolved.computeIfAbsent(nameOrPath, AlgorithmSource::resolve);
  }

  // A user's parameters are options too, so the file is compiled before the options are parsed.
  private List<Algorithm> usersAlgorithms(Collection<String> arguments) {
    return arguments.stream()
        .filter(word -> !word.startsWith("-"))
        .flatMap(word -> AlgorithmNames.split(word).stream())
        .filter(word -> word.endsWith(".java") && Path.of(word).toFile().isFile())
        .map(file -> resolve(file).algorithm())
        .toList();
  }
}
