package dev.caucus.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.testing.Result;
import dev.caucus.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChaosIT {
  @Test
  void aShortRunKeepsEveryPromiseAndLeavesTheClusterWhole() throws IOException {
    try (TestCluster cluster = TestCluster.up("--nodes", "3")) {
      cluster.run("chaos", "--duration", "7h").failed(2, "6h");

      JsonNode report = cluster.json("chaos", "--duration", "12s", "--seed", "4");

      assertThat(report.get("violations")).isEmpty();
      assertThat(report.get("faults").asInt()).isPositive();
      assertThat(report.get("reigns").asInt()).isPositive();
      List<JsonNode> lines =
          Files.readAllLines(Path.of(report.get("history").asText())).stream()
              .map(Result::parse)
              .toList();
      assertThat(lines.getFirst().get("version").asInt()).isEqualTo(1);
      assertThat(lines)
          .filteredOn(line -> line.path("fence").isTextual())
          .hasSize(report.get("grants").asInt())
          .isNotEmpty();
      assertThat(cluster.json("status").findValuesAsText("state"))
          .containsExactly("up", "up", "up");
    }
  }
}
