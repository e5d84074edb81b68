package dev.caucus.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.testing.Result;
import dev.caucus.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The algorithms that are no elections, on six JVMs linked as a file says. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RunsIT {
  private static final String SIX_NODES = "../examples/topologies/six-nodes.csv";
  private static TestCluster cluster;

  @BeforeAll
  static void up() {
    cluster = TestCluster.up("--topology", SIX_NODES);
  }

  @AfterAll
  static void down() {
    cluster.close();
  }

  @Test
  void probeEchoCollectsEveryLinkAndItsTraceIsCausal(@TempDir Path folder) throws IOException {
    Path trace = folder.resolve("trace.jsonl");
    JsonNode run = cluster.json("run", "probe-echo", "--trace", trace.toString());
    assertThat(run.get("messages")).isEqualTo(Result.parse("{\"PROBE\":9,\"ECHO\":5}"));
    assertThat(run.at("/result/links"))
        .containsExactlyInAnyOrderElementsOf(simulated("probe-echo").at("/result/links"))
        .hasSize(14);
    assertThat(run.at("/result/parents")).hasSize(5);
    assertThat(Files.readString(trace)).contains("live");
    String explained =
        cluster.run("export", trace.toString(), "--format", "mermaid").succeeded().out();
    assertThat(explained.lines().filter(line -> line.contains("PROBE") && line.contains("->")))
        .hasSize(9);
  }

  @Test
  void routesCostWhatTheSimulatorFinds() {
    JsonNode tables = cluster.json("run", "routes").at("/result/tables");
    assertThat(tables.findValues("cost"))
        .isEqualTo(simulated("routes").at("/result/tables").findValues("cost"));
    assertThat(tables.at("/F/A")).isEqualTo(Result.parse("{\"cost\":5,\"via\":\"D\"}"));
  }

  @Test
  void thePuzzleAddsUp() {
    JsonNode digits = cluster.json("run", "puzzle").at("/result/digits");
    assertThat(number("LONGER", digits) + number("LARGER", digits))
        .isEqualTo(number("MIDDLE", digits));
    assertThat(digits).hasSize(10).doesNotHaveDuplicates();
  }

  @Test
  void kTreesServeEveryEntryWithAtMostKHolders() {
    JsonNode result =
        cluster.json("run", "k-trees", "--permits", "3", "--entries", "100").get("result");
    assertThat(result.get("entries").asInt()).isEqualTo(100);
    assertThat(result.get("maxHolders").asInt()).isBetween(1, 3);
    cluster.run("run", "k-trees", "--permits", "7").failed(2, "7");
  }

  @Test
  void extinctionElectsTheHighestInitiator() {
    JsonNode run = cluster.json("elect", "extinction", "--initiators", "A");
    assertThat(run.get("leader").asText()).isEqualTo("A");
    assertThat(run.get("messages"))
        .isEqualTo(Result.parse("{\"PROBE\":9,\"ECHO\":5,\"LEADER\":5}"));
  }

  @Order(Integer.MAX_VALUE)
  @Test
  void aRunFailsByNameWhenAPartitionOrACrashSplitsItsNetwork() {
    cluster.run("partition", "A,B,C", "D,E,F").succeeded();
    Result cut = cluster.run("run", "probe-echo");
    assertThat(cut.status()).isEqualTo(1);
    assertThat(cut.out()).contains("lost node D: a partition cuts it off");
    cluster.run("heal").succeeded();
    assertThat(cluster.json("run", "probe-echo").get("total").asInt()).isEqualTo(14);

    cluster.run("crash", "D").succeeded();
    cluster.run("run", "probe-echo").failed(1, "Without node D");
  }

  private static JsonNode simulated(String algorithm) {
    return cluster.json("simulate", algorithm, "--topology", SIX_NODES);
  }

  private static long number(String word, JsonNode digits) {
    return word.chars()
        .mapToLong(letter -> digits.get(Character.toString(letter)).asLong())
        .reduce(0, (sum, digit) -> sum * 10 + digit);
  }
}
