package dev.caucus.cluster;

import static dev.caucus.cluster.ClusterIT.node;
import static dev.caucus.cluster.Engine.EVENTUALLY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.dockerjava.api.model.Bind;
import dev.caucus.testing.Result;
import dev.caucus.testing.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;

/**
 * The top-level Compose file. Its nodes share one port number, so one can take another's address.
 * Each test goes on from where the one before it stopped.
 */
@NeedsDocker
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ComposeIT {
  private static final String PROJECT = "caucus-test-" + UUID.randomUUID();

  private static List<String> program;
  private static Engine engine;
  private static GenericContainer<?> operator;
  private static String firstAddressOfNode5;

  @BeforeAll
  static void findCompose() {
    program = DockerCli.findCompose();
    engine = new Engine(PROJECT);
  }

  @AfterAll
  static void down() {
    if (operator != null) {
      operator.stop();
    }
    compose("down --volumes --timeout 0");
    DockerCli.docker("image", "rm", "--no-prune", PROJECT);
  }

  @Order(1)
  @Test
  void theManualsFourCommandsWorkAsWritten() throws IOException {
    List<String> commands =
        Files.readAllLines(Path.of("../docs/deployment.md")).stream()
            .filter(line -> line.startsWith("docker compose "))
            .map(line -> line.substring("docker compose ".length()))
            .toList();

    Result up = attempt(commands.get(0));
    assertThat(up.status()).withFailMessage(() -> up.err() + attempt("logs init").out()).isZero();
    firstAddressOfNode5 = engine.address("node5");
    assertThat(compose(commands.get(1)).out()).contains("bully", "5");
    compose(commands.get(2));
    assertThat(compose(commands.get(3)).out()).contains("suspects 5", "4 leads");

    assertThat(engine.inspect("node5").getState().getRunning()).isFalse();
    assertThat(engine.log("node4")).contains("suspects 5", "4 leads");
  }

  @Order(2)
  @Test
  void aNodeIsHealthyNotRootAndPublishesNoPort() {
    assertThat(engine.inspect("node1").getConfig().getUser()).isEqualTo("7400:7400");
    assertThat(engine.inspect("node1").getHostConfig().getPortBindings().getBindings()).isEmpty();
    EVENTUALLY.until(
        () -> engine.inspect("node1").getState().getHealth().getStatus(), "healthy"::equals);

    // The same check, sent to a port where nothing listens.
    List<String> check = engine.inspect("node1").getConfig().getHealthcheck().getTest();
    List<String> exec = List.of("exec", "--env=CAUCUS_HTTP=:1", engine.inspect("node1").getId());
    assertThat(DockerCli.docker(exec, check.subList(1, check.size())).succeeded()).isFalse();
  }

  @Order(3)
  @Test
  void aNodeReturnsWithANewAddress() {
    // A container gets the lowest free address, so this one takes node 5's.
    operator = engine.guest().withEnv("CAUCUS_ENDPOINTS", "node3:7400,node4:7400");
    operator.withCreateContainerCmdModifier(
        create -> create.withEntrypoint("sleep").withCmd("1000"));
    operator.getBinds().add(Bind.parse(PROJECT + "_credentials:/credentials:ro"));
    operator.start();

    engine.start("node5");

    assertThat(engine.address("node5")).isNotEqualTo(firstAddressOfNode5);
    assertAllAreLinked();
  }

  @Order(4)
  @Test
  void twoNodesSwapAddresses() {
    List<String> before = List.of(engine.address("node1"), engine.address("node2"));
    engine.disconnect("node1");
    engine.disconnect("node2");
    List<String> order = List.of("node1", "node2");
    for (String service : isLower(before.get(0), before.get(1)) ? order.reversed() : order) {
      engine.connect(service, service);
    }

    assertThat(List.of(engine.address("node2"), engine.address("node1"))).isEqualTo(before);
    assertAllAreLinked();
  }

  @Order(5)
  @Test
  void aNodeUnderTwoNamesIsRefusedAsTheOtherAndVotesOnce() {
    for (String service : List.of("node2", "node3", "node4")) {
      engine.signal(service, "KILL");
    }
    engine.disconnect("node1");
    engine.connect("node1", "node1", "node2", "node_1");

    // Node 5, node 1 and node 1 again would be a majority.
    EVENTUALLY.until(() -> engine.log("node5").contains("node 2: the process at its address is 1"));
    Result refused = caucus("lock", "job", "--endpoints=node_1:7400", "--timeout=3s", "--", "true");
    refused.failed(124);
    JsonNode status = caucus("status", "--json", "--endpoints=node_1:7400").failed(1).json();
    assertThat(node(status, "2").get("problem").asText()).contains("lost its address");
    assertThat(status.findValues("serviceLeader")).allMatch(JsonNode::isNull);
  }

  /**
   * In the election on a complete graph, every node hears from every other. A run fails if a link
   * is replaced under it, so the first may.
   */
  private static void assertAllAreLinked() {
    EVENTUALLY.untilAsserted(
        () -> {
          JsonNode run = caucus("elect", "complete", "--json").succeeded().json();
          assertThat(run.get("total").asInt()).isEqualTo(5 * 4);
        });
    caucus("status", "--wait-ready").succeeded();
  }

  private static boolean isLower(String address, String other) {
    return address.length() != other.length()
        ? address.length() < other.length()
        : address.compareTo(other) < 0;
  }

  private static Result caucus(String... arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.addFirst("caucus");
    try {
      ExecResult result = operator.execInContainer(words.toArray(String[]::new));
      return new Result(result.getExitCode(), result.getStdout(), result.getStderr());
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private static Result compose(String arguments) {
    return attempt(arguments).succeeded();
  }

  private static Result attempt(String arguments) {
    List<String> words = new ArrayList<>(program);
    words.addAll(List.of(arguments.split(" ")));
    ProcessBuilder builder =
        new ProcessBuilder(words).directory(new File("..")).redirectInput(new File("/dev/null"));
    builder.environment().put("COMPOSE_PROJECT_NAME", PROJECT);
    builder.environment().put("CAUCUS_IMAGE", PROJECT);
    try (Running running = new Running(builder)) {
      return running.finish();
    }
  }
}
