package dev.caucus.view;

import static java.util.stream.Collectors.joining;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.caucus.catalog.Catalog;
import dev.caucus.cluster.Leadership;
import dev.caucus.console.Json;
import dev.caucus.console.Shell;
import dev.caucus.machine.Algorithm;
import dev.caucus.machine.Election;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Parameter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out the dashboard's buttons by running the commands that a user would type. */
public final class Actions {
  private static final Set<String> FAULTS =
      Set.of("crash", "restart", "pause", "resume", "partition", "heal");
  private static final int TRACES_KEPT = 20;
  private static final Option INITIATORS =
      new Option("initiators", "The nodes that start, as in 1,3.", "");

  private final CommandLine commandLine;
  private final AtomicLong runs = new AtomicLong();
  private final Cache<String, String> tracePages =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(TRACES_KEPT).build();

  /** Runs one {@code caucus} command on the dashboard's cluster, and gives its exit status. */
  public interface CommandLine {
    int run(List<String> words, PrintWriter output);
  }

  /** An algorithm that can be started, and what can be set for it. */
  record Choice(String name, String summary, List<Option> options) {}

  record Option(String name, String description, String defaultText) {}

  public Actions(CommandLine commandLine) {
    this.commandLine = commandLine;
  }

  static List<Choice> algorithms() {
    return Catalog.all().stream()
        .filter(each -> each.timing() != Algorithm.Timing.CLOCKS || isOwnElection(each))
        .map(each -> new Choice(each.name(), each.summary(), options(each)))
        .toList();
  }

  Optional<String> tracePage(String id) {
    return Optional.ofNullable(tracePages.getIfPresent(id));
  }

  /** Returns the command, whether it succeeded, what it printed and the id of any trace. */
  Map<String, @Nullable Object> perform(Action action) throws IOException {
    if (FAULTS.contains(action.name())) {
      List<String> words = new ArrayList<>(List.of(action.name()));
      if (action.targets().stream().anyMatch(target -> target.startsWith("-"))) {
        words.add("--");
      }
      words.addAll(action.targets());
      return run(words, List.of());
    }
    // Catalog knows only the built-in names, so a request cannot name a file to compile.
    Algorithm algorithm = Catalog.named(action.name());
    List<String> words = commandFor(algorithm, action.options());
    return isOwnElection(algorithm) ? run(words, List.of()) : runTraced(words);
  }

  private static List<String> commandFor(Algorithm algorithm, Map<String, String> given) {
    List<String> known = options(algorithm).stream().map(Option::name).toList();
    if (!known.containsAll(given.keySet())) {
      throw new InputException(algorithm.name() + " takes only these options: " + known + ".");
    }
    String verb = algorithm instanceof Election || isOwnElection(algorithm) ? "elect" : "run";
    return Stream.concat(
            Stream.of(verb, algorithm.name()),
            known.stream()
                .filter(given::containsKey)
                .map(name -> "--" + name + "=" + given.get(name)))
        .toList();
  }

  private Map<String, @Nullable Object> runTraced(List<String> words) throws IOException {
    Path trace = Files.createTempFile("caucus-", ".jsonl");
    try {
      Map<String, @Nullable Object> result = run(words, List.of("--trace=" + trace));
      if (Files.size(trace) > 0) {
        String id = Long.toString(runs.incrementAndGet());
        tracePages.put(id, Pages.of(List.of(trace)).html());
        result.put("trace", id);
      }
      return result;
    } finally {
      Files.deleteIfExists(trace);
    }
  }

  private Map<String, @Nullable Object> run(List<String> words, List<String> unshown) {
    StringWriter output = new StringWriter();
    List<String> all = Stream.concat(words.stream(), unshown.stream()).toList();
    int status = commandLine.run(all, new PrintWriter(output));
    return Json.object(
        "command", words.stream().map(Shell::quote).collect(joining(" ", "caucus ", "")),
        "ok", status == 0,
        "output", output.toString());
  }

  private static List<Option> options(Algorithm algorithm) {
    return isOwnElection(algorithm)
        ? List.of()
        : Stream.concat(Stream.of(INITIATORS), algorithm.parameters().stream().map(Actions::option))
            .toList();
  }

  private static Option option(Parameter<?> parameter) {
    return new Option(parameter.name(), parameter.description(), parameter.defaultText());
  }

  private static boolean isOwnElection(Algorithm algorithm) {
    return algorithm.name().equals(Leadership.SERVICE);
  }
}
