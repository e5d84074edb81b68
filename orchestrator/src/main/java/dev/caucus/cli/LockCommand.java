package dev.caucus.cli;

import dev.caucus.client.LockClient;
import dev.caucus.client.LockException;
import dev.caucus.cluster.Access;
import dev.caucus.cluster.Cluster;
import dev.caucus.console.Failure;
import dev.caucus.console.Json;
import dev.caucus.job.Job;
import dev.caucus.job.Wrapper;
import dev.caucus.machine.InputException;
import dev.caucus.transport.Address;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "caucus lock NAME [OPTIONS] -- COMMAND...",
    description = {
      "Runs a command while it holds one of the lock's permits, with CAUCUS_SLOT and CAUCUS_FENCE"
          + " set. If the permit is lost, the command and all that it started are ended before"
          + " anybody else gets it.",
      "",
      "Exits with the command's status, or with 123 if the lock was lost, 124 if it was not granted"
          + " in time, and 125 if it could not ask. With --json, the command's output goes to"
          + " standard error.",
      ""
    })
final class LockCommand extends BaseCommand {
  private static final char UNDECODABLE = 0xFFFD;

  @Parameters(index = "0", paramLabel = "NAME", description = "The lock; up to 256 bytes.")
  private String name;

  @Parameters(index = "1..*", paramLabel = "COMMAND", description = "A program and its arguments.")
  private List<String> command = List.of();

  @Option(
      names = "--permits",
      paramLabel = "K",
      description = "How many may hold the lock at once (default: 1). All must give the same.")
  private int permits = 1;

  @Option(names = "--timeout", paramLabel = "D", description = "Wait at most this long, as in 30s.")
  private @Nullable Duration timeout;

  @Option(names = "--no-wait", description = "Do not wait if all permits are held.")
  private boolean noWait;

  @Option(
      names = "--hold-at-least",
      paramLabel = "D",
      description = "Keep the permit this long, even if the command ends sooner.")
  private Duration holdAtLeast = Duration.ZERO;

  @Option(
      names = "--node",
      paramLabel = "NAME",
      description = "Wait at this node, for as long as it answers.")
  private @Nullable String node;

  @Mixin private ClusterOptions where;

  @Override
  public Integer call() throws IOException {
    checkUsage();
    Duration patience = noWait ? Duration.ZERO : timeout;
    Job job = new Job(name, permits, patience, holdAtLeast, command, out().isJson());
    Wrapper.Ending ending;
    try {
      ending = new Wrapper(job, out()::progress).run(this::connect);
    } catch (LockException e) {
      throw switch (e.reason()) {
        case OTHER_PERMITS, INVALID -> new InputException(String.valueOf(e.getMessage()), e);
        case BUSY, LIMIT, UNAVAILABLE, CLOSED -> new Failure(String.valueOf(e.getMessage()), e);
      };
    }
    out()
        .json(
            Json.object(
                "ok", ending.status() == OK,
                "status", ending.status(),
                "lock", name,
                "node", ending.permit().node(),
                "slot", ending.permit().slot(),
                "fence", Long.toString(ending.permit().fence())));
    return ending.status();
  }

  private void checkUsage() {
    List<String> words = spec.commandLine().getParseResult().originalArgs();
    int separator = words.indexOf("--");
    if (command.isEmpty() || (separator >= 0 && words.size() - separator - 1 != command.size())) {
      throw new InputException(
          "Give one name, then -- and the command, as in `caucus lock backup -- ./backup.sh`.");
    }
    if (noWait && timeout != null) {
      throw new InputException("--no-wait and --timeout contradict each other; give one of them.");
    }
    // Hosts that garbled it differently would get separate locks.
    if (name.indexOf(UNDECODABLE) >= 0) {
      throw new InputException(
          "The lock's name is not text in this locale; use a UTF-8 locale, or an ASCII name.");
    }
    LockClient.check(name, permits);
  }

  private LockClient connect() {
    List<String> endpoints = new ArrayList<>();
    Access access = asking(() -> where.access(environment()));
    if (node != null) {
      try (Cluster cluster = asking(() -> where.connect(environment()))) {
        endpoints.add(cluster.address(cluster.target(node)).toString());
      }
    }
    access.endpoints().stream().map(Address::toString).forEach(endpoints::add);
    return asking(
        () ->
            node == null
                ? LockClient.connect(endpoints, access.credentials())
                : LockClient.pinned(endpoints, access.credentials()));
  }

  /** A missing cluster or an expired certificate is no fault of the command line. */
  private static <T> T asking(Supplier<T> step) {
    try {
      return step.get();
    } catch (InputException e) {
      throw new Failure(String.valueOf(e.getMessage()), e);
    }
  }

  /** Never 1, which could be the command's own. */
  @Override
  int exitStatusOf(Throwable problem) {
    int status = super.exitStatusOf(problem);
    return status == FAILED ? Wrapper.COULD_NOT_ASK : status;
  }
}
