package dev.caucus.bench.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OccupancyTest {
  @Test
  void seesASecondHolderThroughAnotherMapping(@TempDir Path folder) throws IOException {
    Occupancy first = new Occupancy(folder.resolve("holders"), 2);
    Occupancy second = new Occupancy(folder.resolve("holders"), 2);
    first.enter(0);
    second.enter(1);
    first.leave(0);
    second.enter(0);
    assertThat(second.most()).isEqualTo(1);

    first.enter(0);
    assertThat(first.most()).isEqualTo(2);
  }
}
