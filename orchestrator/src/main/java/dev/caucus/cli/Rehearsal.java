package dev.caucus.cli;

import dev.caucus.cluster.Ports;
import dev.caucus.credentials.Authority;
import dev.caucus.credentials.Credentials;
import dev.caucus.daemon.Daemon;
import dev.caucus.daemon.DaemonConfig;
import dev.caucus.transport.Address;
import dev.caucus.v1.Member;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Goes once through what nodes and short commands do, all in one JVM. The launcher archives the
 * classes that this loads, so that later JVMs need not read and verify them again.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** The argument is an empty folder. */
  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    Path credentials = folder.resolve("credentials");
    Authority.create(credentials);
    try (Daemon first = start(folder.resolve("first"), credentials);
        Daemon second = start(folder.resolve("second"), credentials)) {
      String endpoints = first.address() + "," + second.address();
      Main main =
          new Main(
              Map.of("CAUCUS_ENDPOINTS", endpoints, "CAUCUS_CREDENTIALS", credentials.toString()),
              new PrintWriter(Writer.nullWriter()),
              new PrintWriter(System.err, true, StandardCharsets.UTF_8));
      for (String command :
          List.of(
              "init --lease 500ms " + endpoints,
              "status --json",
              "leader",
              "events",
              "lock rehearsal -- true",
              "locks",
              "elect bully",
              "simulate franklin --topology ring:3",
              "node --help",
              "up --help",
              "crash --help")) {
        // A command that fails here is only slower to start later.
        main.run(List.of(command.split(" ")));
      }
    }
    System.exit(0);
  }

  private static Daemon start(Path data, Path credentials) {
    Address listen = Address.parse(new Ports().freeAddress());
    return Daemon.start(
        new DaemonConfig(Member.Role.NODE, listen, data, Credentials.load(credentials), false));
  }
}
