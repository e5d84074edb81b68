package dev.caucus.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.caucus.testing.Result;
import dev.caucus.testing.Running;
import dev.caucus.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that {@code mvn package} makes, away from the checkout. */
class ArchiveIT {
  /** Every JRE has these. There is no compiler among them. */
  private static final String MODULES =
      "java.se,jdk.crypto.ec,jdk.httpserver,jdk.management,jdk.security.auth,jdk.unsupported";

  @TempDir private Path folder;
  @AutoClose private final TestCluster cluster = new TestCluster();

  @Test
  void runsOnAJreFromAReadOnlyFolderWithSpacesThroughALink() throws IOException {
    assumeFalse(Boolean.getBoolean("archive.skip"), "This build made no archive.");
    String version =
        cluster.launch("--version", "--json").succeeded().json().get("version").asText();
    Path archive = Path.of("target/caucus-" + version + ".tar.gz").toAbsolutePath();
    Path tools = Files.createDirectory(folder.resolve("my tools"));
    Path unpacked = tools.resolve("caucus-" + version);
    run("tar", "-xzf", archive.toString(), "-C", tools.toString()).succeeded();
    run("chmod", "-R", "a-w", tools.toString()).succeeded();
    String jlink = Path.of(System.getProperty("java.home"), "bin", "jlink").toString();
    run(jlink, "-J-XX:TieredStopAtLevel=1", "--add-modules", MODULES, "--output", "a jre")
        .succeeded();
    Files.createSymbolicLink(folder.resolve("caucus"), unpacked.resolve("bin/caucus"));
    // Root may write anywhere, so the listing is what shows that nothing was written.
    List<Path> files = list(tools);

    run("./caucus", "up", "--nodes", "1").succeeded();
    Result job = run("./caucus", "lock", "job", "--", "sh", "-c", "echo slot $CAUCUS_SLOT");
    run("./caucus", "simulate", "franklin", "--topology=ring:3", "--trace=run.jsonl").succeeded();
    run("./caucus", "view", "run.jsonl", "--output", "run.html").succeeded();
    Result completion = run("bash", "-c", "source <(./caucus completion) && complete -p caucus");

    assertThat(job).isEqualTo(new Result(0, "slot 0\n", ""));
    assertThat(folder.resolve("run.html")).isNotEmptyFile();
    assertThat(completion.succeeded().out()).contains("_complete_caucus");
    assertThat(list(tools))
        .isEqualTo(files)
        .contains(
            unpacked.resolve("Dockerfile"),
            unpacked.resolve("docs/deployment.md"),
            unpacked.resolve("examples/systemd/caucus.service"));
  }

  private Result run(String... words) {
    ProcessBuilder builder = cluster.builder().command(words).directory(folder.toFile());
    builder.environment().put("JAVA_HOME", folder.resolve("a jre").toString());
    // As for a service's user, who has no home to keep a cache in.
    builder.environment().put("CAUCUS_CACHE", "/dev/null/cache");
    try (Running running = new Running(builder)) {
      return running.finish();
    }
  }

  private static List<Path> list(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.sorted().toList();
    }
  }
}
