package dev.caucus.topofile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caucus.machine.InputException;
import dev.caucus.machine.Topology;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopologiesTest extends FileFixture {
  @ParameterizedTest
  @CsvSource({
    "six-nodes.csv,6,7",
    "five-routers.csv,5,5",
    "campus.graphml,6,7",
    "two-sites.gml,6,7",
    "leaf-spine.dot,6,8"
  })
  void readsTheExamples(String name, int nodes, int links) {
    Topology topology = Topologies.read(EXAMPLES.resolve(name).toString(), 0);

    assertThat(topology.size()).isEqualTo(nodes);
    assertThat(topology.linkCount()).isEqualTo(links);
  }

  @Test
  void takesAGenerator() {
    assertThat(describe(Topologies.read("line:3", 0))).isEqualTo("1-2=1 2-3=1");
  }

  @ParameterizedTest
  @CsvSource({"rnig:8,use a generator: ring:8", ".,not a file", "'',not a file"})
  void saysWhatItExpected(String text, String remedy) {
    assertThatThrownBy(() -> Topologies.read(text, 0))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(remedy);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "GML", "dot", "graphml"})
  void refusesAnEmptyFile(String extension) {
    assertThatThrownBy(() -> links(extension, ""))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("empty");
  }

  @Test
  void refusesAnUnknownExtension() {
    assertRefused("xlsx", "A,B", 0, ".graphml, .gml, .dot or .csv");
  }

  @Test
  void followsAByteOrderMarkOrAnXmlDeclaration() throws IOException {
    String xml =
        "<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='é'/></graph></graphml>";

    assertThat(describe(read("txt", "\uFEFFé\tü".getBytes(UTF_16LE)))).isEqualTo("é-ü=1");
    assertThat(read("xml", xml.getBytes(ISO_8859_1)).nodes()).hasToString("[é]");
  }

  @Test
  void refusesBytesThatAreNotUtf8OnlyInAName() throws IOException {
    assertThat(read("gml", "graph [ node [ id 1 label \"é\" ] ]".getBytes(ISO_8859_1)).nodes())
        .hasToString("[1]");
    assertThatThrownBy(() -> read("csv", "A,B\nB,é".getBytes(ISO_8859_1)))
        .hasMessageContainingAll("line 2", "save it as UTF-8");
  }

  @Test
  void refusesAFilePastTheLimitUnread() throws IOException {
    Path path = directory.resolve("huge.csv");
    try (RandomAccessFile sparse = new RandomAccessFile(path.toFile(), "rw")) {
      sparse.setLength(TopologyFile.MAX_BYTES + 1);
    }

    assertThatThrownBy(() -> Topologies.read(path.toString(), 0))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("256 MiB");
  }
}
