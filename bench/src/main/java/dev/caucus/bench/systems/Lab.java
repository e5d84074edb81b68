package dev.caucus.bench.systems;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A cluster from {@code caucus up}, whose nodes have flags for a crowded machine. */
public final class Lab implements AutoCloseable {
  private final Rig rig;
  private final Path home;

  public Lab(Rig rig) {
    this.rig = rig;
    home = rig.path("home");
    rig.own(this);
  }

  /** Gives the time that it took. */
  public long up(int nodes) {
    return command("up", "--nodes", nodes).run();
  }

  public Child command(Object... words) {
    return rig.caucus(words).env("CAUCUS_HOME", home);
  }

  public Path credentials() {
    return home.resolve("credentials");
  }

  public List<JsonNode> nodes() throws IOException {
    return command("status").json().get("nodes").valueStream().toList();
  }

  public List<ProcessHandle> processes() throws IOException {
    return nodes().stream()
        .map(node -> ProcessHandle.of(node.get("pid").asLong()).orElseThrow())
        .toList();
  }

  @Override
  public void close() {
    command("down").run();
  }
}
