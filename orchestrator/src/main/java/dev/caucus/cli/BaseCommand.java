package dev.caucus.cli;

import dev.caucus.console.Failure;
import dev.caucus.console.Output;
import dev.caucus.machine.InputException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command has. {@link #call} returns the exit status. */
@Command(sortOptions = false, sortSynopsis = false, usageHelpWidth = 100)
abstract class BaseCommand implements Callable<Integer> {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;

  @Spec CommandSpec spec;

  @Option(names = "--json", order = 1000, description = "Print JSON and nothing else.")
  private boolean json;

  @Option(
      names = {"-h", "--help"},
      order = 1001,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private Map<String, String> environment = Map.of();
  private @Nullable Output output;

  final Output out() {
    if (output == null) {
      output = new Output(spec.commandLine().getOut(), spec.commandLine().getErr(), json);
    }
    return output;
  }

  /** In place of {@link System#getenv()}, so that tests can run commands in their own JVM. */
  final Map<String, String> environment() {
    return environment;
  }

  final void setEnvironment(Map<String, String> environment) {
    this.environment = environment;
  }

  /** The exit status for what {@link #call} threw. */
  int exitStatusOf(Throwable problem) {
    if (problem instanceof Failure failure) {
      return failure.exitStatus();
    }
    return problem instanceof InputException ? BAD_INPUT : FAILED;
  }
}
