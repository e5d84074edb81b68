package dev.caucus.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.testing.Result;
import dev.caucus.testing.Running;
import dev.caucus.testing.TestCluster;
import dev.caucus.transport.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The life of clusters that {@code up} starts, each under a home of its own. */
class LabIT {
  @AutoClose private final TestCluster caucus = new TestCluster();
  private final Home home = new Home(caucus.home());

  @Test
  void termsRiseAcrossDownPurgeAndAChangeOfSize() {
    JsonNode three = caucus.launch("up", "--nodes", "3", "--json").succeeded().json();
    caucus.run("crash", "leader").succeeded();
    long highest = caucus.json("status", "--wait-ready").get("term").asLong();
    caucus.run("crash", "1", "2", "3").succeeded();
    caucus.run("down", "--purge").succeeded();
    assertThat(home.data()).doesNotExist();
    assertThat(home.credentials()).doesNotExist();

    JsonNode one = caucus.launch("up", "--nodes", "1", "--json").succeeded().json();

    assertThat(one.get("leader").asText()).isEqualTo("1");
    assertThat(one.get("term").asLong()).isGreaterThan(highest);
    assertThat(one.findValue("address")).isEqualTo(three.findValue("address"));
    assertThat(caucus.json("down").get("stopped").asInt()).isEqualTo(1);
    assertThat(home.data()).isNotEmptyDirectory();
    caucus.run("leader").failed(2, "No cluster is running", "caucus up");
  }

  @Test
  void twoNamedNodesTolerateNoFault(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("pair.csv"), "from,to\n../a b,Zürich\n");
    caucus.launch("up", "--topology", file.toString()).succeeded();

    assertThat(caucus.launch("crash", "Zürich").succeeded().out()).contains("node Zürich");

    Result status = caucus.run("status", "--json").failed(1, "no majority");
    assertThat(status.json().get("leader").isNull()).isTrue();
    assertThat(caucus.run("leader").status()).isEqualTo(1);
    caucus.run("crash", "leader").failed(1, "no leader");

    String address = ClusterIT.node(status.json(), "Zürich").get("address").asText();
    try (ServerSocket unused =
        new ServerSocket(Address.parse(address).port(), 1, InetAddress.getLoopbackAddress())) {
      caucus.run("restart", "Zürich").failed(1, "Could not start node Zürich", address);
    }
  }

  @Test
  void ofTwelveNodesTheFiveHighestVoteAndAllFollow() {
    JsonNode status =
        caucus.launch("up", "--topology", "grid:3x4", "--lease", "2s", "--json").succeeded().json();

    assertThat(status.get("nodes").valueStream().filter(node -> node.get("voter").asBoolean()))
        .extracting(node -> node.get("name").asText())
        .containsExactly("8", "9", "10", "11", "12");
    assertThat(status.get("nodes"))
        .hasSize(12)
        .allMatch(node -> node.get("leader").equals(status.get("leader")));
    JsonNode job =
        caucus.launch("lock", "x", "--node", "1", "--json", "--", "true").succeeded().json();
    assertThat(job.get("node").asInt()).isBetween(8, 12);
  }

  @Test
  void aSignalToUpLeavesNoProcess() {
    try (Running up = caucus.start("up", "--nodes", "3")) {
      awaitFirstNode();
      up.process().destroy();

      assertThat(up.finish().status()).isNotZero();
    }
    assertThat(running()).isEmpty();
    caucus.run("status").failed(2, "No cluster is running");
  }

  @Test
  void downFindsTheProcessesOfAKilledUpAndNoOthers(@TempDir Path otherHome) {
    try (Running unused = caucus.start("up", "--nodes", "3")) {
      awaitFirstNode();
    }
    caucus.run("status").failed(1, "has not finished");
    assertThat(new Lab(new Home(otherHome), line -> {}).down(true)).isZero();

    assertThat(caucus.json("down").get("stopped").asInt()).isPositive();
    assertThat(running()).isEmpty();
  }

  @Test
  void aNodeThatCannotStartTakesTheOthersWithIt() throws IOException {
    home.write(HomeState.UNUSED);
    caucus.run("credentials", home.credentials().toString()).succeeded();
    Files.writeString(home.credentials().resolve("key.pem"), "cut short");

    caucus.run("up", "--nodes", "2").failed(2, "key.pem");

    assertThat(running()).isEmpty();
  }

  @Test
  void theDemoShowsAFailoverAndLeavesNothing(@TempDir Path temporary) {
    JsonNode demo =
        caucus
            .with("CAUCUS_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary)
            .launch("demo", "--json")
            .succeeded()
            .json();

    assertThat(demo.get("leader")).isNotEqualTo(demo.get("killed"));
    assertThat(demo.get("failoverMs").asLong()).isPositive();
    assertThat(temporary).isEmptyDirectory();
    assertThat(caucus.home()).isEmptyDirectory();
    assertThat(ProcessHandle.allProcesses().map(process -> process.info().commandLine().orElse("")))
        .noneMatch(command -> command.contains(temporary.toString()));
  }

  private void awaitFirstNode() {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(10))
        .until(() -> !running().isEmpty());
  }

  private Map<String, Launcher.Running> running() {
    return new ProcessLauncher(home).running();
  }
}
