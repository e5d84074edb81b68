package dev.caucus.cluster;

import static dev.caucus.cluster.ClusterIT.node;
import static dev.caucus.cluster.Engine.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.dockerjava.api.command.InspectContainerResponse;
import dev.caucus.client.LockClient;
import dev.caucus.client.Permit;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.Clients;
import dev.caucus.testing.TestCluster;
import dev.caucus.transport.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;

/** Three containers from {@code up --docker}. Each test leaves them whole, until the last. */
@NeedsDocker
@Timeout(180)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ContainersIT {
  private static TestCluster cluster;
  private static Engine engine;

  private enum Fault {
    KILLED,
    STOPPED,
    FROZEN,
    CUT_OFF
  }

  @BeforeAll
  @Timeout(600)
  static void up() {
    cluster = TestCluster.up("--docker", "--nodes", "3");
    engine = new Engine(DockerLauncher.project(new Home(cluster.home())));
  }

  @AfterAll
  static void down() {
    cluster.close();
  }

  @BeforeEach
  void awaitWhole() {
    EVENTUALLY.untilAsserted(
        () -> {
          JsonNode status = status();
          assertThat(status.findValuesAsText("state")).containsOnly("up");
          assertThat(status.get("ready").asBoolean()).isTrue();
        });
  }

  @Order(1)
  @ParameterizedTest
  @ValueSource(
      strings = {
        "chang-roberts",
        "krakowiak",
        "franklin",
        "complete",
        "extinction",
        "bully",
        "star",
        "quorum-bully"
      })
  void everyElectionEndsInAgreement(String algorithm) {
    JsonNode run = cluster.json("elect", algorithm);

    assertThat(run.get("agreeing").asInt()).isEqualTo(3);
    assertThat(cluster.json("leader").get("leader")).isEqualTo(run.get("leader"));
  }

  @Order(1)
  @Test
  void upNamesAnEngineThatIsMissing(@TempDir Path home) {
    new Caucus(home)
        .with("DOCKER_HOST", "unix://" + home.resolve("none.sock"))
        .launch("up", "--docker")
        .failed(1, "none.sock", "check that Docker runs");
  }

  static Stream<Arguments> faults() {
    return Stream.of("bully", "star", "quorum-bully")
        .flatMap(name -> Stream.of(Fault.values()).map(fault -> Arguments.of(name, fault)));
  }

  @Order(2)
  @ParameterizedTest
  @MethodSource("faults")
  void anotherLeadsWhenTheLeadersContainerFailsAndAllAgreeWhenItReturns(
      String algorithm, Fault fault) {
    String leader = cluster.json("elect", algorithm).get("leader").asText();
    String service = "node" + leader;

    switch (fault) {
      case KILLED -> engine.signal(service, "KILL");
      case STOPPED -> engine.stop(service);
      case FROZEN -> cluster.run("pause", "leader").succeeded();
      case CUT_OFF -> engine.disconnect(service);
    }
    try {
      EVENTUALLY.untilAsserted(() -> assertThat(agreedBy(2, algorithm)).isNotEqualTo(leader));
      if (fault == Fault.STOPPED) {
        assertThat(engine.inspect(service).getState().getExitCodeLong()).isZero();
      }
    } finally {
      switch (fault) {
        case KILLED, STOPPED -> engine.start(service);
        case FROZEN -> cluster.run("resume", leader).succeeded();
        case CUT_OFF -> engine.connect(service, service);
      }
    }
    EVENTUALLY.untilAsserted(() -> agreedBy(3, algorithm));
  }

  @Order(3)
  @Test
  void aKilledHoldersPermitPassesOnWithAHigherFence() throws IOException, InterruptedException {
    try (GenericContainer<?> holder = engine.guest();
        LockClient client = Clients.at(cluster, 2)) {
      for (String file : List.of("ca.pem", "cert.pem", "key.pem")) {
        byte[] bytes = Files.readAllBytes(Clients.credentials(cluster).resolve(file));
        holder.withCopyToContainer(Transferable.of(bytes), "/credentials/" + file);
      }
      int port = Address.parse(Clients.endpoints(cluster).getFirst()).port();
      holder
          .withEnv("CAUCUS_ENDPOINTS", "node1:" + port)
          .withCommand("lock", "job", "--", "sh", "-c", "echo holding $CAUCUS_FENCE; sleep 100")
          .waitingFor(Wait.forLogMessage("holding .*", 1))
          .start();
      long fence = Long.parseLong(holder.getLogs().replaceAll("(?s).*holding (\\d+).*", "$1"));
      assertThat(client.lock("job").tryAcquire()).isEmpty();

      holder.getDockerClient().killContainerCmd(holder.getContainerId()).exec();

      try (Permit next = client.lock("job").acquire()) {
        assertThat(next.fence()).isGreaterThan(fence);
      }
    }
  }

  @Order(4)
  @Test
  void theFaultCommandsActOnContainers() {
    InspectContainerResponse first = engine.inspect("node1");
    assertThat(first.getName()).endsWith("node1");
    JsonNode shown = node(status(), "1");
    assertThat(shown.get("pid").asLong()).isEqualTo(first.getState().getPidLong());
    assertThat(shown.get("address").asText()).isEqualTo(Clients.endpoints(cluster).getFirst());

    cluster.run("crash", "1", "oracle").succeeded();
    assertThat(engine.inspect("node1").getState().getRunning()).isFalse();
    assertThat(node(status(), "1").get("state").asText()).isEqualTo("down");
    cluster.run("pause", "2").succeeded();
    assertThat(node(status(), "2").get("problem").asText()).isEqualTo("is paused");

    cluster.run("restart", "1", "2", "oracle").succeeded();
    assertThat(status().findValuesAsText("state")).containsOnly("up");
  }

  @Order(5)
  @Test
  void chaosFindsNoViolation() {
    JsonNode report = cluster.json("chaos", "--duration", "6s", "--seed", "4");

    assertThat(report.get("violations")).isEmpty();
    assertThat(report.get("faults").asInt()).isPositive();
    assertThat(report.get("grants").asInt()).isPositive();
  }

  @Order(6)
  @Test
  void downRemovesEveryContainerAndKeepsLogsAndTerms() {
    long term = status().get("service").get("term").asLong();
    cluster.run("pause", "1").succeeded();

    assertThat(cluster.json("down").get("stopped").asInt()).isEqualTo(5);

    assertThat(engine.containers()).isEmpty();
    assertThat(cluster.home().resolve("logs/node3.log")).content().contains("leads in term");
    assertThat(new Home(cluster.home()).read().membership().getTermAbove())
        .isGreaterThanOrEqualTo(term);
  }

  /** The leader of this election, whom that many nodes must name. */
  private static String agreedBy(int count, String algorithm) {
    JsonNode status = status();
    assertThat(status.get("algorithm").asText()).isEqualTo(algorithm);
    assertThat(status.get("leader").isTextual()).as("there is a leader in %s", status).isTrue();
    assertThat(Stream.of("1", "2", "3").map(name -> node(status, name).get("leader")))
        .filteredOn(status.get("leader")::equals)
        .hasSize(count);
    return status.get("leader").asText();
  }

  private static JsonNode status() {
    return cluster.run("status", "--json").json();
  }
}
