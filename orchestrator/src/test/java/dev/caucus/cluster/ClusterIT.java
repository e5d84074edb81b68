package dev.caucus.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.Result;
import dev.caucus.testing.Running;
import dev.caucus.testing.TestCluster;
import dev.caucus.v1.Member;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults and observation on one cluster of five, which each test leaves whole. */
class ClusterIT {
  private static TestCluster caucus;
  private JsonNode before;

  @BeforeAll
  static void start() {
    caucus = TestCluster.up();
  }

  @AfterAll
  static void stop() {
    caucus.close();
  }

  @BeforeEach
  void settle() {
    before = ready();
  }

  @Test
  void statusShowsFiveProcessesThatAgree() {
    JsonNode status = caucus.launch("status", "--wait-ready", "--json").succeeded().json();

    assertThat(status.get("algorithm").asText()).isEqualTo("quorum-bully");
    assertThat(status.get("term").asLong()).isPositive();
    for (String name : List.of("1", "2", "3", "4", "5")) {
      JsonNode node = node(status, name);
      assertThat(node.get("role").asText()).isEqualTo("node");
      assertThat(node.get("state").asText()).isEqualTo("up");
      assertThat(node.get("leader")).isEqualTo(status.get("leader"));
      assertThat(ProcessHandle.of(node.get("pid").asLong())).isPresent();
    }
  }

  @Test
  void aCrashedLeaderIsReplacedAndRejoins() {
    String former = leader(before);
    try (Running watch = caucus.start("leader", "--watch", "--json");
        Running events = caucus.start("events", "--follow", "--json")) {
      watch.awaitOutput("leader");
      caucus.run("crash", former).succeeded();

      JsonNode after = ready();
      assertThat(leader(after)).isNotEqualTo(former);
      assertThat(after.get("term").asLong()).isGreaterThan(before.get("term").asLong());
      assertThat(node(after, former).get("state").asText()).isEqualTo("down");
      assertThat(node(after, former).get("pid").isNull()).isTrue();
      watch.awaitOutput("\"term\":" + after.get("term"));
      JsonNode takeover =
          caucus
              .json("events")
              .get("events")
              .valueStream()
              .filter(event -> event.get("leader").equals(after.get("leader")))
              .toList()
              .getLast();
      assertThat(takeover.get("failoverMs").asDouble()).isPositive();
      events.awaitOutput(takeover.toString());
      assertThat(events.out().lines()).doesNotHaveDuplicates();
    }
    assertThat(caucus.json("crash", former).get("notRunning")).hasSize(1);

    caucus.run("restart", former).succeeded();
    assertThat(node(ready(), former).get("ready").asBoolean()).isTrue();
  }

  @Test
  void aPausedLeaderIsReplacedAndFollowsWhenResumed() {
    String former = caucus.json("pause", "leader").get("targets").get(0).asText();

    JsonNode after = ready();
    assertThat(leader(after)).isNotEqualTo(former);
    assertThat(node(after, former).get("state").asText()).isEqualTo("unreachable");
    assertThat(node(after, former).get("pid")).isEqualTo(node(before, former).get("pid"));

    caucus.run("resume", former).succeeded();
    JsonNode resumed = ready();
    assertThat(node(resumed, former).get("leader")).isEqualTo(resumed.get("leader"));
  }

  @Test
  void onlyTheMajorityOfAPartitionHasALeader() {
    caucus.run("partition", "1,2,3", "4,5").succeeded();

    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> {
              JsonNode status = ready();
              assertThat(leader(status)).isIn("1", "2", "3");
              assertThat(node(status, "4").get("leader").isNull()).isTrue();
              assertThat(node(status, "5").get("leader").isNull()).isTrue();
            });
    caucus.run("partition", "1,2", "3,4").succeeded();
    caucus.run("status").failed(1, "no majority");

    caucus.run("heal").succeeded();
    assertThat(node(ready(), "5").get("ready").asBoolean()).isTrue();
  }

  @Test
  void aNodeThatWasPausedDuringAHealIsHealedWhenResumed() {
    caucus.run("partition", "1").succeeded();
    caucus.run("pause", "1").succeeded();
    caucus.run("heal").succeeded();
    caucus.run("resume", "1").succeeded();

    assertThat(node(ready(), "1").get("cutFrom")).isEmpty();
  }

  @Test
  void theStarsHelpersStartOnceAndEveryNodeLearnsOfThem() {
    caucus.run("crash", "oracle").failed(2, "no oracle yet");
    try (Cluster cluster = Cluster.at(new Home(caucus.home()))) {
      cluster.ensureHelpers();
      cluster.ensureHelpers();

      Survey survey = cluster.survey();
      assertThat(survey.up()).hasSize(7);
      for (Member member : survey.up()) {
        assertThat(survey.description(member).orElseThrow().getMembership().getRevision())
            .isEqualTo(2);
      }
    }
    caucus.run("crash", "server,oracle").succeeded();
    assertThat(node(ready(), "oracle").get("state").asText()).isEqualTo("down");
  }

  @Test
  void endpointsAndCredentialsAreAllThatAnotherHostNeeds(@TempDir Path elsewhere) {
    Path credentials = caucus.home().resolve("credentials");
    Caucus remote =
        new Caucus(elsewhere.resolve("home"))
            .with(
                "CAUCUS_ENDPOINTS",
                new Ports().freeAddress() + ", " + node(before, "2").get("address").asText());

    remote.run("status").failed(2, "CAUCUS_CREDENTIALS");
    remote = remote.with("CAUCUS_CREDENTIALS", credentials.toString());
    assertThat(node(remote.json("status", "--wait-ready"), "5").get("state").asText())
        .isEqualTo("up");
    remote.run("crash", "1").failed(2, "`caucus up` started");
    remote
        .run("status", "--credentials", credentials.resolve("application").toString())
        .failed(2, "application's");
    remote.run("credentials", elsewhere.resolve("other").toString()).succeeded();
    remote
        .run("status", "--credentials", elsewhere.resolve("other").toString())
        .failed(2, "another cluster");
    assertThat(elsewhere.resolve("home")).doesNotExist();
  }

  @Test
  void mistakesChangeNothing() {
    caucus.run("up").failed(2, "already running", "caucus down");
    Result unknown = caucus.run("crash", "1", "9", "--json").failed(2, "no node '9'", "1, 2, 3");
    caucus.run("partition", "1,2", "2,3").failed(2, "node 2");
    caucus.run("partition", "1,2,3,4,5").failed(2, "give two");

    assertThat(unknown.json().get("ok").asBoolean()).isFalse();
    assertThat(ready().findValues("pid")).isEqualTo(before.findValues("pid"));
  }

  private static JsonNode ready() {
    return caucus.json("status", "--wait-ready");
  }

  private static String leader(JsonNode status) {
    return status.get("leader").asText();
  }

  static JsonNode node(JsonNode status, String name) {
    return status
        .get("nodes")
        .valueStream()
        .filter(node -> node.get("name").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
