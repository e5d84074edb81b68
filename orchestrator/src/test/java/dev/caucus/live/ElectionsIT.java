package dev.caucus.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.testing.Result;
import dev.caucus.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The textbook elections on five JVMs. Tests that crash nodes come last, and share the damage. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ElectionsIT {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static TestCluster cluster;

  @BeforeAll
  static void up() {
    cluster = TestCluster.up("--nodes", "5");
  }

  @AfterAll
  static void down() {
    cluster.close();
  }

  @Order(1)
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          chang-roberts | ring:1,2,3,4,5 | 1,2,3,4,5 | 5 | {"ELECT":9,"END":5}
          chang-roberts | ring:5,4,3,2,1 | 1,2,3,4,5 | 5 | {"ELECT":15,"END":5}
          chang-roberts | ring:3,1,4,5,2 | 1         | 1 | {"ELECT":5,"END":5}
          chang-roberts | ring:3,1,4,5,2 | 1,3       | 3 | {"ELECT":9,"END":5}
          krakowiak     | ring:3,1,4,5,2 | 1,2,3,4,5 | 5 | {"ELECT":10,"END":5}
          krakowiak     | ring:3,1,4,5,2 | 1         | 5 | {"ELECT":7,"END":5}
          krakowiak     | ring:1,2,3,4,5 | 1         | 5 | {"ELECT":9,"END":5}
          franklin      | ring:1,2,3,4,5 | 1,2,3,4,5 | 5 | {"VALUE":20,"END":5}
          franklin      | ring:3,1,4,5,2 | 1,3       | 3 | {"VALUE":20,"END":5}
          franklin      | ring:3,1,4,5,2 | 1         | 1 | {"VALUE":10,"END":5}
          complete      | line:5         | 2         | 5 | {"ID":20}
          extinction    | ring:5         | 2         | 2 | {"PROBE":6,"ECHO":4,"LEADER":4}
          """)
  void givesTheTextbooksLeaderAndCounts(
      String algorithm, String topology, String initiators, String leader, String counts) {
    JsonNode run =
        cluster.json("elect", algorithm, "--topology", topology, "--initiators", initiators);
    assertThat(run.get("leader").asText()).isEqualTo(leader);
    assertThat(run.get("agreeing").asInt()).isEqualTo(5);
    assertThat(run.get("messages")).isEqualTo(Result.parse(counts));
    assertLatest(algorithm, leader);
  }

  @Order(2)
  @Test
  void goesBackToTheOwnElectionWhichNoRunDisturbed() {
    JsonNode before = cluster.json("elect", "quorum-bully");
    cluster.json("elect", "chang-roberts", "--initiators", "2");
    assertLatest("chang-roberts", "2");
    JsonNode after = cluster.json("elect", "quorum-bully");
    assertThat(after.get("term")).isEqualTo(before.get("term"));
    assertLatest("quorum-bully", before.get("leader").asText());
  }

  @Order(3)
  @Test
  void explainsWhatCannotBeRun() {
    cluster.run("elect", "paxos").failed(2, "paxos", "franklin");
    cluster.run("elect", "routes").failed(2, "caucus run");
    cluster.run("elect", "franklin", "--initiators", "9").failed(2, "no node '9'");
    cluster
        .run("elect", "franklin", "--topology", "ring:8")
        .failed(2, "caucus up --topology ring:8");
    cluster.run("elect", "franklin", "--topology", "ring:1,2,2,4,5").failed(2, "2");
  }

  @Order(4)
  @Test
  void theStarReplacesADeadLeaderByItself() {
    JsonNode run = cluster.json("elect", "star", "--initiators", "1,2", "--suspect-after", "2s");
    assertThat(run.get("messages"))
        .isEqualTo(
            Result.parse("{\"START\":5,\"BE_CANDIDATE\":2,\"SEARCH_LEADER\":3,\"SET_LEADER\":5}"));
    String first = run.get("leader").asText();
    cluster.run("crash", "leader").succeeded();
    awaitLeader(first.equals("1") ? "2" : "1");
    cluster.run("restart", first).succeeded();
    awaitAgreement(5);
  }

  @Order(5)
  @Test
  void aRunThatLosesANodeNamesItAndTheNextRunWorks() throws Exception {
    CompletableFuture<Result> endless =
        CompletableFuture.supplyAsync(
            () -> cluster.run("run", "k-trees", "--entries", "1000000", "--hold", "50ms"));
    // The crash must come after the run's survey, or the run would be laid over the other four.
    Thread.sleep(2000);
    cluster.run("crash", "5").succeeded();
    Result lost = endless.get();
    assertThat(lost.status()).isEqualTo(1);
    assertThat(lost.out() + lost.err()).contains("node 5");

    JsonNode next = cluster.json("elect", "franklin");
    assertThat(next.get("nodes").asInt()).isEqualTo(4);
    assertThat(next.get("leader").asText()).isEqualTo("4");
    cluster.run("elect", "franklin", "--initiators", "5").failed(1, "node 5", "caucus restart 5");
  }

  @Order(6)
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | {"ELECTION":10,"OK":6,"COORD":3}
          4 | {"ELECTION":1,"COORD":3}
          """)
  void bullyCountsWhatItSendsToTheDead(String initiator, String counts) {
    cluster.run("crash", "5");
    JsonNode run =
        cluster.json("elect", "bully", "--initiators", initiator, "--suspect-after", "1s");
    assertThat(run.get("leader").asText()).isEqualTo("4");
    assertThat(run.get("messages")).isEqualTo(Result.parse(counts));
  }

  @Order(7)
  @Test
  void bullyFollowsEveryFaultWithNoOrchestrator() {
    cluster.run("crash", "5");
    cluster.json("elect", "bully");
    cluster.run("pause", "4").succeeded();
    awaitLeader("3");
    cluster.run("crash", "4", "3").succeeded();
    awaitLeader("2");
    // Node 5 was dead when the election began, so only its peers can tell it of the run.
    cluster.run("restart", "5").succeeded();
    awaitLeader("5");
    awaitAgreement(3);
    assertThat(cluster.run("events").succeeded().out())
        .contains("suspects 4: it stopped answering", "suspects 3: its connection closed");
  }

  private static void assertLatest(String algorithm, String leader) {
    JsonNode status = cluster.json("status");
    assertThat(List.of(status.get("algorithm").asText(), status.get("leader").asText()))
        .containsExactly(algorithm, leader);
  }

  private static void awaitLeader(String name) {
    await().atMost(PATIENCE).until(() -> status().path("leader").asText(), name::equals);
  }

  private static void awaitAgreement(int nodes) {
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              JsonNode status = status();
              assertThat(status.get("nodes"))
                  .filteredOn(node -> node.get("role").asText().equals("node"))
                  .filteredOn(node -> node.get("leader").equals(status.get("leader")))
                  .hasSize(nodes);
            });
  }

  private static JsonNode status() {
    return cluster.run("status", "--json").json();
  }
}
