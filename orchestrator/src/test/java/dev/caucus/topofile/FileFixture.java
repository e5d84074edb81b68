package dev.caucus.topofile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Topology;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.junit.jupiter.api.io.TempDir;

/** Writes a file, reads it as a user would, and puts the result in one line. */
abstract class FileFixture {
  static final Path EXAMPLES = Path.of("..", "examples", "topologies");

  @TempDir Path directory;

  Topology read(String extension, byte[] content) throws IOException {
    return Topologies.read(
        Files.write(directory.resolve("net." + extension), content).toString(), 0);
  }

  /** Each link as A-B=2, or as A-B=2/3 when the way back differs, in order of id. */
  String links(String extension, String content) throws IOException {
    return describe(read(extension, content.getBytes(UTF_8)));
  }

  void assertRefused(String extension, String content, int line, String cause) {
    assertThatThrownBy(() -> links(extension, content))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("net." + extension + (line == 0 ? ": " : ", line " + line + ": "))
        .hasMessageContaining(cause);
  }

  /** Tables of cases write a line break as ~. */
  static String lines(String text) {
    return text.replace('~', '\n');
  }

  static String describe(Topology topology) {
    StringJoiner links = new StringJoiner(" ");
    for (NodeId from : topology.nodes().stream().sorted().toList()) {
      for (NodeId to : topology.neighbours(from)) {
        if (to.outranks(from)) {
          String there = plain(topology.cost(from, to));
          String back = plain(topology.cost(to, from));
          links.add(from + "-" + to + "=" + there + (back.equals(there) ? "" : "/" + back));
        }
      }
    }
    return links.toString();
  }

  private static String plain(double cost) {
    return BigDecimal.valueOf(cost).stripTrailingZeros().toPlainString();
  }
}
