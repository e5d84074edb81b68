package dev.caucus.cluster;

import static dev.caucus.cluster.ClusterIT.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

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
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Disks that fail, nodes that stay away, and operators who get in each other's way. */
class MishapsIT {
  private static TestCluster caucus;
  private static Home home;

  @BeforeAll
  static void ofTwoUpsAtOnceOneFoundsTheCluster() {
    caucus = new TestCluster();
    home = new Home(caucus.home());
    try (Running one = caucus.start("up", "--nodes", "3");
        Running other = caucus.start("up", "--nodes", "3")) {
      assertThat(List.of(one.finish(), other.finish()))
          .satisfiesExactlyInAnyOrder(Result::succeeded, up -> up.failed(2, "already running"));
    }
    assertThat(new ProcessLauncher(home).running()).hasSize(3);
  }

  @AfterAll
  static void down() {
    caucus.close();
  }

  @AfterEach
  void theClusterIsWholeAgain() {
    assertThat(caucus.json("status", "--wait-ready").findValuesAsText("state"))
        .containsExactly("up", "up", "up");
  }

  @Test
  void aNodeThatCannotSaveItsVoteStopsAndLosesNothing() throws IOException {
    JsonNode before = caucus.json("status", "--wait-ready");
    String leader = before.get("leader").asText();
    String victim = leader.equals("1") ? "2" : "1";
    Path promise = home.data().resolve("node" + victim).resolve("promise");
    byte[] saved = Files.readAllBytes(promise);

    // From here on every write to a file fails, as on a full disk.
    String pid = node(before, victim).get("pid").asText();
    run("prlimit", "--fsize=0", "--pid", pid).succeeded();
    caucus.run("crash", leader).succeeded();

    await().atMost(Duration.ofMinutes(1)).until(() -> state(victim).equals("down"));
    assertThat(caucus.run("leader").status()).isEqualTo(1);
    assertThat(promise).hasBinaryContent(saved);
    caucus.run("restart", leader, victim).succeeded();
    assertThat(caucus.json("status", "--wait-ready").get("term").asLong())
        .isGreaterThan(before.get("term").asLong());
  }

  @Test
  void aTruncatedStateFileStopsItsNodeUntilItIsPutBack() throws IOException {
    caucus.run("crash", "1").succeeded();
    Path promise = home.data().resolve("node1").resolve("promise");
    byte[] whole = Files.readAllBytes(promise);
    Files.write(promise, Arrays.copyOf(whole, whole.length / 2));

    caucus.run("restart", "1").failed(1, "Could not start node 1", promise.toString());

    assertThat(promise).hasSize(whole.length / 2);
    Files.write(promise, whole);
    caucus.run("restart", "1").succeeded();
  }

  @Test
  void aDataDirectoryThatCannotBeWrittenIsNamed() {
    // Not even root can write there.
    String data = "/proc/self";

    caucus
        .launch(
            "node",
            "--listen",
            new Ports().freeAddress(),
            "--data",
            data,
            "--credentials",
            home.credentials().toString())
        .failed(1, "Cannot use " + data, "may write to");
  }

  @Test
  void peersNeverBackOffFromANodeThatStaysAway() throws IOException {
    int port = Address.parse(node(caucus.json("status"), "3").get("address").asText()).port();
    caucus.run("crash", "3").succeeded();

    // With gRPC's own back-off, a link would be dialled nine times in the first minute.
    try (ServerSocket inItsPlace = new ServerSocket(port, 50, InetAddress.getLoopbackAddress())) {
      assertTimeoutPreemptively(
          Duration.ofMinutes(1),
          () -> {
            for (int dialled = 0; dialled < 40; dialled++) {
              inItsPlace.accept().close();
            }
          });
    }
    caucus.run("restart", "3").succeeded();
  }

  @Test
  void twoRestartsAtOnceLeaveOneProcess() {
    try (Running one = caucus.start("restart", "2");
        Running other = caucus.start("restart", "2")) {
      one.finish().succeeded();
      other.finish().succeeded();
    }

    assertThat(new ProcessLauncher(home).running()).hasSize(3);
  }

  @Test
  void electionsAtOnceGiveTheRightResultOrSayWhyNot() {
    for (int round = 0; round < 5; round++) {
      List<CompletableFuture<Result>> runs =
          Stream.of("franklin", "chang-roberts")
              .map(
                  name ->
                      CompletableFuture.supplyAsync(
                          () -> caucus.run("elect", name, "--json"),
                          task -> new Thread(task).start()))
              .toList();

      assertThat(runs.stream().map(CompletableFuture::join))
          .allSatisfy(
              run -> {
                if (run.status() == 0) {
                  assertThat(run.json().get("leader").asText()).isEqualTo("3");
                  assertThat(run.json().at("/messages/END").asInt()).isEqualTo(3);
                } else {
                  assertThat(run.failed(1).out()).containsPattern("a later run|nother run");
                }
              });
    }
    assertThat(caucus.json("elect", "franklin").get("agreeing").asInt()).isEqualTo(3);
    caucus.run("elect", "quorum-bully").succeeded();
  }

  private static String state(String name) {
    return node(caucus.run("status", "--json").json(), name).get("state").asText();
  }

  private static Result run(String... command) {
    try (Running running = new Running(new ProcessBuilder(command))) {
      return running.finish();
    }
  }
}
