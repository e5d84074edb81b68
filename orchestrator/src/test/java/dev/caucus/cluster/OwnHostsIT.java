package dev.caucus.cluster;

import static dev.caucus.cluster.ClusterIT.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.credentials.Authority;
import dev.caucus.credentials.Credentials;
import dev.caucus.daemon.Daemon;
import dev.caucus.daemon.DaemonConfig;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.LockLoad;
import dev.caucus.testing.Result;
import dev.caucus.testing.Running;
import dev.caucus.transport.Address;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code init} and {@code replace}, on nodes that the test starts as an operator would. */
class OwnHostsIT {
  @TempDir private Path folder;
  private final Ports ports = new Ports();
  private final List<String> addresses =
      new ArrayList<>(List.of(ports.freeAddress(), ports.freeAddress(), ports.freeAddress()));
  private final Map<String, Daemon> daemons = new HashMap<>();
  private final Map<String, Path> directories = new HashMap<>();
  private Path credentials;
  private Caucus caucus;

  @BeforeEach
  void makeCredentials() {
    credentials = folder.resolve("credentials");
    Authority.create(credentials);
    caucus =
        new Caucus(folder.resolve("home"))
            .with("CAUCUS_CREDENTIALS", credentials.toString())
            .with("CAUCUS_ENDPOINTS", String.join(",", addresses));
  }

  @AfterEach
  void stopDaemons() {
    daemons.values().forEach(Daemon::close);
  }

  @Test
  void aNodeProcessJoinsStopsCleanlyAndRejoinsAloneWithRenewedCredentials() {
    addresses.subList(0, 2).forEach(this::startBlank);
    String[] node = {
      "node", "--listen", addresses.get(2), "--data", folder.resolve("own").toString()
    };
    try (Running first = caucus.start(node)) {
      assertThat(init("--lease", "500ms").succeeded().json().get("change").asText())
          .isEqualTo("founded");
      caucus
          .run("node", "--listen", addresses.get(2), "--data", folder.resolve("second").toString())
          .failed(2, addresses.get(2));
      caucus.run("partition", "1").failed(2, "--allow-faults");
      first.process().destroy();
      first.finish().succeeded();
    }
    caucus.run("credentials", credentials.toString(), "--renew").succeeded();

    try (Running second = caucus.start(node)) {
      JsonNode status = caucus.json("status", "--wait-ready", "--endpoints", addresses.get(2));
      assertThat(node(status, "3").get("ready").asBoolean()).isTrue();
      assertThat(second.out()).contains(addresses.get(2));
      assertThat(init().succeeded().json().get("change").asText()).isEqualTo("unchanged");
    }
  }

  @Test
  void aRollingRestartRenewsTheCertificatesUnderLoadAndLosesNoPermit() {
    found("1500ms");
    try (LockLoad load = load()) {
      caucus.run("credentials", credentials.toString(), "--renew").succeeded();
      for (int node = 3; node >= 1; node--) {
        load.awaitProgress();
        caucus.run("drain", Integer.toString(node)).succeeded();
        restart(addresses.get(node - 1));
        assertThat(caucus.json("status", "--wait-ready").findValuesAsText("state"))
            .containsOnly("up");
      }
      load.awaitProgress();
      assertThat(load.losses()).isEmpty();
    }
  }

  @Test
  void underLoadFencesRiseThroughTwoWipedNodesAndANewLease() {
    found("500ms");
    try (LockLoad load = load()) {
      // After the second, a majority has none of the cluster's first votes.
      for (String node : List.of("3", "2")) {
        load.awaitProgress();
        int position = Integer.parseInt(node) - 1;
        daemons.remove(addresses.get(position)).close();
        load.awaitProgress();
        addresses.set(position, ports.freeAddress());
        startBlank(addresses.get(position));
        caucus.run("replace", node, addresses.get(position)).succeeded();
      }
      init("--lease", "400ms").succeeded();
      load.awaitProgress();
    }
  }

  @Test
  void theLoadsCheckFailsOnNodesThatWereFoundedApart() {
    for (String address : addresses) {
      startBlank(address);
      caucus.run("init", address).succeeded();
    }
    LockLoad load = load();
    for (int turn = 0; turn < 20; turn++) {
      load.awaitProgress();
    }

    assertThatThrownBy(load::close).hasMessageContaining("overlaps");
  }

  @Test
  void aWipedNodeJoinsButIsNeverAFounderAgain() {
    Membership founded = found();
    startBlank(addresses.get(0));
    assertThat(node(caucus.json("status"), "1").get("problem").asText()).contains("blank");

    assertThat(init().succeeded().json().get("change").asText()).isEqualTo("updated");

    assertThat(describe(0).getMembership()).isEqualTo(founded);
    assertThat(describe(0).getDirectory())
        .isNotEqualTo(founded.getMembers(0).getFoundingDirectory());
  }

  @Test
  void aReplacementAtANewAddressVotesOnlyForHigherTerms() {
    found();
    String spare = ports.freeAddress();
    startBlank(spare);
    caucus.run("replace", "1", spare).failed(2, "still answers");
    daemons.remove(addresses.get(0)).close();
    caucus.run("replace", "1", addresses.get(1)).failed(2, "already '2'");
    long term = caucus.json("status", "--wait-ready").get("term").asLong();
    addresses.set(0, spare);
    init().failed(2, "caucus replace");

    caucus.run("replace", "1", spare).succeeded();
    JsonNode status = caucus.json("replace", "1", spare);

    assertThat(node(status, "1").get("address").asText()).isEqualTo(spare);
    await().until(() -> describe(0).getService().getPromised() >= term);
    daemons.remove(addresses.get(2)).close();
    assertThat(caucus.json("status", "--wait-ready").get("term").asLong())
        .isGreaterThanOrEqualTo(term);
  }

  @Test
  void aReplacedNodeThatComesBackIsShutOut() {
    found();
    String former = addresses.get(0);
    Path data = directories.get(former);
    daemons.remove(former).close();
    String spare = ports.freeAddress();
    startBlank(spare);
    caucus.run("replace", "1", spare).succeeded();

    try (Running returned = caucus.start("node", "--listen", former, "--data", data.toString())) {
      returned.awaitOutput("has been replaced");
      init().failed(2, "until it was replaced");
      daemons.remove(spare).close();
      caucus.run("replace", "1", former).failed(2, "until it was replaced");
    }
  }

  @Test
  void noNodeIsReplacedWhileThoseThatWouldNotHearOfItAreAMajority() {
    found();
    addresses.subList(0, 2).forEach(address -> daemons.remove(address).close());
    String spare = ports.freeAddress();
    startBlank(spare);

    caucus.run("replace", "1", spare).failed(1, "Too few voters");

    assertThat(describe(2).getMembership().getRevision()).isOne();
  }

  @Test
  void termAboveRevivesAClusterThatLostMostOfItsDisks() {
    found();
    addresses.subList(1, 3).forEach(this::startBlank);
    init("--term-above", "1").failed(2, "has seen term");

    JsonNode status = init("--term-above", "1000").succeeded().json();

    assertThat(status.get("term").asLong()).isGreaterThan(1000);
  }

  @Test
  void theLeaseChangesAndTheFormerOneIsWaitedOut() {
    found();

    assertThat(init("--lease", "400ms").succeeded().json().get("leaseMs").asInt()).isEqualTo(400);

    assertThat(describe(1).getMembership().getFormerLeaseNanos()).isEqualTo(500_000_000);
    assertThat(init().succeeded().json().get("leaseMs").asInt()).isEqualTo(400);
  }

  @Test
  void mistakesFoundNothing() {
    addresses.subList(0, 2).forEach(this::startBlank);
    caucus.run("status").failed(1, "caucus init");
    init("--timeout", "0").failed(1, addresses.get(2), "not running");
    start(addresses.get(2), Member.Role.ORACLE);
    init().failed(2, "caucus oracle");
    init("--topology", "ring:4").failed(2, "4 nodes");
    init(addresses.get(0).replace("127.0.0.1", "localhost")).failed(2, "one process");

    assertThat(describe(0).getClusterId()).isEmpty();
  }

  private LockLoad load() {
    return new LockLoad(addresses, credentials.resolve(Authority.APPLICATION_FOLDER));
  }

  private Membership found() {
    return found("500ms");
  }

  private Membership found(String lease) {
    addresses.forEach(this::startBlank);
    init("--lease", lease).succeeded();
    return describe(0).getMembership();
  }

  private Result init(String... options) {
    List<String> words = new ArrayList<>(List.of("init", "--json"));
    words.addAll(addresses);
    words.addAll(List.of(options));
    return caucus.run(words.toArray(String[]::new));
  }

  private Description describe(int position) {
    return daemons.get(addresses.get(position)).describe().join();
  }

  private void startBlank(String address) {
    start(address, Member.Role.NODE);
  }

  /** In place of any process at that address, and with a new data directory. */
  private void start(String address, Member.Role role) {
    directories.put(address, folder.resolve(UUID.randomUUID().toString()));
    launch(address, role);
  }

  private void restart(String address) {
    launch(address, Member.Role.NODE);
  }

  private void launch(String address, Member.Role role) {
    Daemon former = daemons.remove(address);
    if (former != null) {
      former.close();
    }
    Path data = directories.get(address);
    daemons.put(
        address,
        Daemon.start(
            new DaemonConfig(
                role, Address.parse(address), data, Credentials.load(credentials), false)));
  }
}
