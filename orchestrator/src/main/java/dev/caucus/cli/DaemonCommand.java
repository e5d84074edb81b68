package dev.caucus.cli;

import dev.caucus.cluster.Members;
import dev.caucus.console.Json;
import dev.caucus.credentials.Credentials;
import dev.caucus.daemon.Daemon;
import dev.caucus.daemon.DaemonConfig;
import dev.caucus.monitor.MonitorServer;
import dev.caucus.transport.Address;
import dev.caucus.v1.Member;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code node}, {@code server} and {@code oracle} share. */
@Command(
    description =
        "Runs in the foreground until SIGTERM or Ctrl-C. It is blank until `init` or `replace` gives it a place, and from then on rejoins by itself.")
abstract class DaemonCommand extends BaseCommand {
  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "Use 0.0.0.0 for other hosts to reach it (default: 127.0.0.1:7400).")
  private String listen = "127.0.0.1:7400";

  @Option(
      names = "--data",
      required = true,
      paramLabel = "DIR",
      description = "Its own folder, on a disk that lasts.")
  private Path data;

  @Option(
      names = "--allow-faults",
      description = "Let operators cut its links and run their own algorithms in it.")
  private boolean allowFaults;

  @Option(
      names = "--http",
      paramLabel = "HOST:PORT",
      description = "Serve /healthz, /readyz and /metrics there (default: $$CAUCUS_HTTP, or not).")
  private @Nullable String http;

  @Mixin private CredentialsOption bundle;

  private final Member.Role role;

  DaemonCommand(Member.Role role) {
    this.role = role;
  }

  @Override
  public final Integer call() throws InterruptedException {
    Credentials credentials = Credentials.load(bundle.credentials(environment()));
    DaemonConfig config =
        new DaemonConfig(role, Address.parse(listen), data, credentials, allowFaults);
    try (Daemon daemon = Daemon.start(config);
        MonitorServer monitor = startMonitor(daemon, credentials)) {
      Thread onSignal = new Thread(() -> stopCleanly(daemon));
      Runtime.getRuntime().addShutdownHook(onSignal);
      out().line("The " + Members.word(role) + " listens on " + daemon.address() + ".");
      Address monitored = monitor == null ? null : monitor.address();
      if (monitored != null) {
        out().line("Its health and metrics are at http://" + monitored + ".");
      }
      out()
          .json(
              Json.object(
                  "ok",
                  true,
                  "role",
                  Members.word(role),
                  "address",
                  daemon.address(),
                  "http",
                  monitored));
      try {
        daemon.awaitStop();
      } catch (RuntimeException failure) {
        // The hook would hide the failure's exit status.
        Runtime.getRuntime().removeShutdownHook(onSignal);
        throw failure;
      }
    }
    return OK;
  }

  private @Nullable MonitorServer startMonitor(Daemon daemon, Credentials credentials) {
    String address = http != null ? http : environment().getOrDefault("CAUCUS_HTTP", "");
    return address.isEmpty()
        ? null
        : MonitorServer.start(Address.parse(address), daemon::vitals, credentials.expiry());
  }

  /** Service managers take the JVM's own status after a signal, such as 143, for a failure. */
  private static void stopCleanly(Daemon daemon) {
    daemon.close();
    Runtime.getRuntime().halt(OK);
  }
}
