package dev.caucus.topofile;

import static dev.caucus.testing.Mutations.mutate;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.machine.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A damaged file gives a topology or a one-line message: never a crash, and never a hang. */
class MutatedFilesTest extends FileFixture {
  private static final int SEEDS = Integer.getInteger("caucus.mutations", 400);

  @ParameterizedTest
  @CsvSource({"six-nodes,csv", "campus,graphml", "two-sites,gml", "leaf-spine,dot"})
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void givesAResultOrAMessage(String name, String extension) throws IOException {
    String clean = Files.readString(EXAMPLES.resolve(name + "." + extension), ISO_8859_1);
    int refused = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      String damaged = mutate(clean, new Random(seed));
      try {
        assertThat(read(extension, damaged.getBytes(ISO_8859_1)).size()).isPositive();
      } catch (InputException e) {
        assertThat(e.getMessage()).as("seed %d", seed).doesNotContainPattern("\\p{Cntrl}");
        refused++;
      } catch (RuntimeException e) {
        throw new AssertionError("Seed " + seed + " crashed on:\n" + damaged, e);
      }
    }
    assertThat(refused).isBetween(1, SEEDS - 1);
  }
}
