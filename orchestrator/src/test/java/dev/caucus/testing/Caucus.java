package dev.caucus.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The command line as a user has it, with a home of the test's own. */
public class Caucus {
  /** Exists once the module is packaged, so only integration tests can use it. */
  public static final Path LAUNCHER = Path.of("target/caucus/bin/caucus").toAbsolutePath();

  private final Map<String, String> environment;

  public Caucus(Path home) {
    this(Map.of("CAUCUS_HOME", home.toString()));
  }

  private Caucus(Map<String, String> environment) {
    this.environment = environment;
  }

  public Path home() {
    return Path.of(environment.get("CAUCUS_HOME"));
  }

  public Map<String, String> environment() {
    return environment;
  }

  /** The same, with one more environment variable. */
  public Caucus with(String variable, String value) {
    Map<String, String> wider = new HashMap<>(environment);
    wider.put(variable, value);
    return new Caucus(wider);
  }

  /** Runs a command in this JVM, which spares the start of another. */
  public Result run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        new Main(environment, new PrintWriter(out), new PrintWriter(err)).run(List.of(arguments));
    return new Result(status, out.toString(), err.toString());
  }

  /** Runs a command in this JVM with {@code --json}. It must succeed. */
  public JsonNode json(String... arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.addFirst("--json");
    return run(words.toArray(String[]::new)).succeeded().json();
  }

  /** Runs a command through the real launcher, to its end. */
  public Result launch(String... arguments) {
    try (Running running = start(arguments)) {
      return running.finish();
    }
  }

  /** Starts a command through the real launcher. */
  public Running start(String... arguments) {
    return new Running(builder(arguments));
  }

  public ProcessBuilder builder(String... arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.addFirst(LAUNCHER.toString());
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().keySet().removeIf(name -> name.startsWith("CAUCUS_"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("CAUCUS_CACHE", Path.of("target/cache").toAbsolutePath().toString());
    builder.environment().putAll(environment);
    return builder;
  }
}
