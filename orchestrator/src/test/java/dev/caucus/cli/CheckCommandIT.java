package dev.caucus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.testing.Caucus;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandIT {
  @Test
  void aSearchThatOutgrowsTheHeapStopsCleanly(@TempDir Path home) {
    JsonNode json =
        new Caucus(home)
            .with("CAUCUS_JAVA_OPTS", "-Xmx32m")
            .launch("check", "complete", "--topology", "complete:9", "--json")
            .succeeded()
            .json();

    assertThat(json.get("stop").asText()).isEqualTo("memory-limit");
    assertThat(json.get("complete").asBoolean()).isFalse();
    assertThat(json.get("states").asInt()).isGreaterThan(10_000);
  }
}
