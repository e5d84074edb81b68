package dev.caucus.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.cluster.HomeState.Phase;
import dev.caucus.store.StateFile;
import dev.caucus.testing.Caucus;
import dev.caucus.topology.Generators;
import dev.caucus.v1.Membership;
import dev.caucus.v1.StoredPromise;
import dev.caucus.wire.Graphs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeTest {
  private static final Membership THREE =
      Membership.newBuilder()
          .addAllMembers(Graphs.members(Generators.generate("complete:3", 0)))
          .setTermAbove(40)
          .setLeaseNanos(1)
          .setFormerLeaseNanos(9)
          .build();

  @TempDir private Path root;
  private Home home;
  private Caucus caucus;

  @BeforeEach
  void useTheHome() {
    home = new Home(root);
    caucus = new Caucus(root);
  }

  @Test
  void theStateIsReadBackAsItWasWritten() {
    HomeState state = state(Phase.RUNNING).with(new Partition(List.of(0, 1, -1)));
    home.write(state);

    assertThat(home.read()).isEqualTo(state);
  }

  @Test
  void aStateThatIsCutShortOrOfAnotherVersionIsNeverTakenForBlank() throws IOException {
    home.write(state(Phase.DOWN));
    Path file = root.resolve("cluster.properties");
    String whole = Files.readString(file);

    Files.writeString(file, whole.replace("version=1", "version=2"));
    caucus.run("up").failed(2, "format 2");
    Files.writeString(file, whole.substring(0, whole.length() / 2));
    caucus.run("up").failed(2, "Cannot read", "--term-above");
  }

  @Test
  void foldersThatUpDidNotMakeAreLeftAlone() throws IOException {
    Path precious = Files.writeString(Files.createDirectory(home.data()).resolve("thesis"), "mine");

    caucus.run("up").failed(2, home.data().toString());
    caucus.run("down", "--purge").succeeded();

    assertThat(precious).hasContent("mine");
  }

  @Test
  void noClusterStartsAfterMostVotesWereLost() throws IOException {
    home.write(state(Phase.RUNNING));
    saveVote(0, 41);
    Files.createDirectories(home.data(THREE.getMembers(1)));

    caucus.run("down", "--purge").failed(1, "nodes 2, 3", "--term-above");
    caucus.run("up").failed(1, "--term-above");

    saveVote(1, 43);
    caucus.run("down", "--purge").succeeded();
    assertThat(home.read().membership().getTermAbove()).isEqualTo(43);
    assertThat(home.read().membership().getFormerLeaseNanos()).isEqualTo(1);
  }

  @Test
  void aClusterThatNeverStartedPassesOnTheLeaseOfTheOneBefore() {
    home.write(state(Phase.LAUNCHING));

    caucus.run("down").succeeded();

    assertThat(home.read()).isEqualTo(state(Phase.DOWN));
  }

  @Test
  void everyPathToAHomeMarksItsProcessesAlike() throws IOException {
    Path link = Files.createSymbolicLink(root.resolve("link"), root);

    assertThat(new Home(link).tag())
        .isEqualTo(home.tag())
        .isNotEqualTo(new Home(home.data()).tag());
  }

  private void saveVote(int member, long term) throws IOException {
    Path data = Files.createDirectories(home.data(THREE.getMembers(member)));
    new StateFile<>(data.resolve("promise"), StoredPromise.parser())
        .write(StoredPromise.newBuilder().setTerm(term).build());
  }

  private static HomeState state(Phase phase) {
    return HomeState.UNUSED.with(phase, THREE);
  }
}
