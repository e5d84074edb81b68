package dev.caucus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caucus.console.Json;
import dev.caucus.console.Output;
import dev.caucus.machine.InputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;

/** Finds the command, runs it, and turns whatever goes wrong into a sentence and an exit status. */
public final class Main {
  private final Map<String, String> environment;
  private final PrintWriter out;
  private final PrintWriter err;

  public Main(Map<String, String> environment, PrintWriter out, PrintWriter err) {
    this.environment = environment;
    this.out = out;
    this.err = err;
  }

  public static void main(String[] arguments) {
    // Picocli would otherwise load these packages by reflection, on every start.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.setProperty("picocli.disable.closures", "true");
    // Netty passes the key through a store in memory, whose password protects nothing.
    System.setProperty("keystore.pkcs12.keyPbeIterationCount", "1");
    // Netty then takes its buffers in chunks of 512 KB, not 4 MB, and records no stack traces.
    System.setProperty("io.grpc.netty.shaded.io.netty.allocator.maxOrder", "6");
    System.setProperty("io.grpc.netty.shaded.io.netty.leakDetection.level", "disabled");
    // gRPC would unpack the library for epoll, though no loop uses it.
    System.setProperty("io.grpc.netty.shaded.io.netty.transport.noNative", "true");
    if (System.getenv("CAUCUS_DEBUG") == null) {
      // gRPC logs here what the commands report in their own words.
      Logger.getLogger("").setLevel(Level.SEVERE);
    }
    // What a user's algorithm prints must not mix with the JSON.
    System.setOut(System.err);
    Main main = new Main(System.getenv(), writer(FileDescriptor.out), writer(FileDescriptor.err));
    System.exit(main.run(List.of(arguments)));
  }

  /** Returns the exit status. */
  public int run(List<String> arguments) {
    int ownArguments = arguments.contains("--") ? arguments.indexOf("--") : arguments.size();
    Output output = new Output(out, err, arguments.subList(0, ownArguments).contains("--json"));
    try {
      return dispatch(new ArrayList<>(arguments), output);
    } catch (InputException | CommandLine.ParameterException e) {
      output.error(Problems.sentence(e));
      return BaseCommand.BAD_INPUT;
    } finally {
      out.flush();
      err.flush();
    }
  }

  private int dispatch(List<String> words, Output output) {
    int position = !words.isEmpty() && words.getFirst().equals("--json") ? 1 : 0;
    String name = position < words.size() ? words.remove(position) : "--help";
    switch (name) {
      case "help", "--help", "-h" -> {
        if (position < words.size() && !words.get(position).startsWith("-")) {
          Commands.named(words.get(position)).usage(out, Ansi.OFF);
        } else {
          printOverview();
        }
      }
      case "--version", "-V" -> {
        String version =
            Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "dev");
        output.line("caucus " + version);
        output.json(Json.object("version", version));
      }
      default -> {
        return execute(Commands.named(name), words);
      }
    }
    return BaseCommand.OK;
  }

  private int execute(CommandLine line, List<String> arguments) {
    line.setOut(out).setErr(err);
    if (line.parseArgs(arguments.toArray(new String[0])).isUsageHelpRequested()) {
      line.usage(out, Ansi.OFF);
      return BaseCommand.OK;
    }
    BaseCommand command = line.getCommand();
    command.setEnvironment(environment);
    try {
      return command.call();
    } catch (CommandLine.ParameterException e) {
      throw e;
    } catch (Exception | OutOfMemoryError | StackOverflowError e) {
      command.out().error(Problems.sentence(e));
      if (environment.containsKey("CAUCUS_DEBUG")) {
        e.printStackTrace(err);
      }
      return command.exitStatusOf(e);
    }
  }

  private void printOverview() {
    out.println("Usage: caucus COMMAND [OPTIONS]");
    out.println("Elect a leader and share K permits among processes, or study how that is done.");
    for (Commands.Group group : Commands.GROUPS) {
      out.println();
      out.println(group.title());
      for (Commands.Entry entry : group.entries()) {
        out.printf("  %-13s%s%n", entry.name(), entry.summary());
      }
    }
    out.println();
    out.println("Start with `caucus demo`. Every command takes --help and --json.");
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), false, UTF_8);
  }
}
