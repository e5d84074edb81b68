package dev.caucus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Result;
import dev.caucus.testing.TestCluster;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each stated limit, at it and just past it, in a capped heap. A refusal needs next to none. */
class LimitsIT {
  private static final String SMALL = "64m";

  @AutoClose private final TestCluster caucus = new TestCluster();
  @TempDir private Path folder;

  @Test
  void twoMillionSimulatedNodes() {
    Result at = within("1g", "simulate krakowiak --initiators 1 --json --topology ring:2000000");

    assertThat(at.succeeded().json().get("agreeing").asInt()).isEqualTo(2_000_000);
    within(SMALL, "simulate krakowiak --topology ring:2000001").failed(2, "2,000,000 nodes");
  }

  @Test
  void twentyMillionLinks() {
    Result at = within("512m", "simulate bully --initiators 6325 --json --topology complete:6325");

    assertThat(at.succeeded().json().get("agreeing").asInt()).isEqualTo(6325);
    within(SMALL, "simulate bully --topology complete:6326").failed(2, "20,000,000");
  }

  @Test
  void aTopologyFileOf256MiB() throws IOException {
    Path file = folder.resolve("padded.dot");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("%-1023s\n".formatted("graph { a -- b }"));
      String comment = "%-1023s\n".formatted("// padding");
      for (int kibibyte = 1; kibibyte < 256 * 1024; kibibyte++) {
        out.write(comment);
      }
    }
    String command = "simulate extinction --json --topology " + file;

    assertThat(within(SMALL, command).succeeded().json().get("leader").asText()).isEqualTo("b");
    Files.writeString(file, "\n", StandardOpenOption.APPEND);
    within(SMALL, command).failed(2, "256 MiB");
  }

  @Test
  void aNodeNameOf256Bytes() throws IOException {
    String name = "é".repeat(128);
    Path file = Files.writeString(folder.resolve("pair.csv"), "a," + name);
    String command = "simulate extinction --json --topology " + file;

    assertThat(within(SMALL, command).succeeded().json().get("leader").asText()).isEqualTo(name);
    Files.writeString(file, "x", StandardOpenOption.APPEND);
    within(SMALL, command).failed(2, "256 bytes");
  }

  @Test
  void aLockNameOf256BytesWith1024Permits() {
    String name = "é".repeat(128);
    caucus.with("CAUCUS_NODE_JAVA_OPTS", "-Xmx" + SMALL).launch("up", "--nodes", "1").succeeded();

    within(SMALL, "lock " + name + " --permits 1024 -- true").succeeded();
    within(SMALL, "lock " + name + "x -- true").failed(2, "1 to 256");
    within(SMALL, "lock a --permits 1025 -- true").failed(2, "1 to 1024");
  }

  @Test
  void upRefusesMoreThanAHundredJvms() {
    within(SMALL, "up --nodes 101").failed(2, "1 to 100");
    within(SMALL, "up --topology ring:101").failed(2, "1 to 100");
  }

  @Test
  void aHeapThatIsTooSmallIsNamedWithItsRemedy() {
    within(SMALL, "simulate franklin --topology ring:2000000").failed(1, "CAUCUS_JAVA_OPTS=-Xmx");
  }

  private Result within(String heap, String command) {
    return caucus.with("CAUCUS_JAVA_OPTS", "-Xmx" + heap).launch(command.split(" "));
  }
}
