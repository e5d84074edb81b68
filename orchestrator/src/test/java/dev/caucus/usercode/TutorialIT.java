package dev.caucus.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.testing.Caucus;
import dev.caucus.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TutorialIT {
  @TempDir Path folder;

  @Test
  void theCorrectedAlgorithmElectsOnRealProcesses() throws IOException {
    Tutorial tutorial = new Tutorial(folder);
    tutorial.correct();

    try (TestCluster cluster = new TestCluster()) {
      assertThat(tutorial.follow(5, cluster::launch)).containsExactly(0, 0, 0);
    }
  }

  @Test
  void aJavaWithoutACompilerIsNamedAsTheCause() {
    new Caucus(folder)
        .with("CAUCUS_JAVA_OPTS", "--limit-modules java.se,jdk.unsupported")
        .launch("check", Tutorial.EXAMPLE.toString(), "--topology", "ring:3")
        .failed(2, "needs a JDK");
  }
}
