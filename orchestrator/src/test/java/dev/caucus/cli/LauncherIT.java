package dev.caucus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Caucus;
import dev.caucus.testing.Result;
import dev.caucus.testing.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
  private static final Path INSTALLATION = Caucus.LAUNCHER.getParent().getParent();

  @TempDir private Path folder;

  @Test
  void runsFromAReadOnlyFolderWithSpacesThroughALink() throws IOException {
    Path copy = folder.resolve("my tools");
    run(new ProcessBuilder("cp", "-R", INSTALLATION.toString(), copy.toString())).succeeded();
    run(new ProcessBuilder("chmod", "-R", "a-w", copy.toString())).succeeded();
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("my tools/bin/caucus"));

    Result result = run(through(link, "--version")).succeeded();

    assertThat(result.out()).matches("caucus \\d+\\.\\d+\\.\\d+\n");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void commandsLoadTheirClassesFromTheArchiveAndPrintNothingOfIt() throws IOException {
    Path loaded = folder.resolve("loaded");
    Caucus caucus = new Caucus(folder);
    caucus.launch("--prepare").succeeded();

    Result result =
        caucus.with("CAUCUS_JAVA_OPTS", "-Xlog:class+load:file=" + loaded).launch("--version");

    assertThat(result.succeeded().err()).isEmpty();
    assertThat(Files.readString(loaded))
        .contains("dev.caucus.cli.Main source: shared objects file");
  }

  @Test
  void refusesAnOldJavaWithoutStartingIt() throws IOException {
    script(folder.resolve("jdk/bin/java"), "exit 99");
    Files.writeString(
        folder.resolve("jdk/release"), "OS_NAME=\"Linux\"\nJAVA_VERSION=\"17.0.9\"\n");

    new Caucus(folder)
        .with("JAVA_HOME", folder.resolve("jdk").toString())
        .launch("status")
        .failed(2, "17.0.9", "Java 21");
  }

  @Test
  void aCheckoutBuildsOnceForTwoCommandsAndAgainAfterAnEdit() throws IOException {
    Path checkout = folder.resolve("check out");
    Path source =
        Files.createDirectories(checkout.resolve("orchestrator/src/main")).resolve("A.java");
    for (Path file :
        List.of(source, checkout.resolve("pom.xml"), checkout.resolve("orchestrator/pom.xml"))) {
      Files.createFile(file);
    }
    Path launcher = Files.copy(Caucus.LAUNCHER, checkout.resolve("caucus"));
    script(
        folder.resolve("bin/mvn"),
        "echo built >>builds; mkdir -p orchestrator/target; cp -R '"
            + INSTALLATION
            + "' orchestrator/target/");

    try (Running first = new Running(through(launcher, "--version", "--json"));
        Running second = new Running(through(launcher, "--version", "--json"))) {
      assertThat(first.finish().succeeded().json()).isEqualTo(second.finish().succeeded().json());
    }
    assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(1);

    Files.setLastModifiedTime(source, FileTime.from(Instant.now()));
    script(folder.resolve("bin/mvn"), "echo 'A.java:1: error'; exit 1");
    assertThat(run(through(launcher, "--version")).failed(2, "A.java:1", "build failed").out())
        .isEmpty();
  }

  @Test
  void bashCompletesOptions() throws IOException {
    String script = new Caucus(folder).run("completion").succeeded().out();
    String complete =
        "; COMP_LINE='caucus up --no'; COMP_WORDS=(caucus up --no); COMP_CWORD=2; _complete_caucus; echo $COMPREPLY";

    Path file = folder.resolve("completion");
    assertThat(
            run(new ProcessBuilder(
                    "bash", "-c", "source '" + Files.writeString(file, script) + "'" + complete))
                .out())
        .isEqualTo("--nodes\n");
  }

  private ProcessBuilder through(Path launcher, String... arguments) {
    ProcessBuilder builder = new Caucus(folder).builder(arguments);
    builder.command().set(0, launcher.toString());
    builder
        .environment()
        .put("PATH", folder.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    return builder.directory(folder.toFile());
  }

  private static void script(Path file, String body) throws IOException {
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, "#!/bin/sh\n" + body + "\n").toFile().setExecutable(true))
        .isTrue();
  }

  private static Result run(ProcessBuilder builder) {
    try (Running running = new Running(builder)) {
      return running.finish();
    }
  }
}
