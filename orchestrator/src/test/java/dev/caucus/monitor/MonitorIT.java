package dev.caucus.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.caucus.client.LockClient;
import dev.caucus.client.Permit;
import dev.caucus.cluster.Ports;
import dev.caucus.credentials.Authority;
import dev.caucus.credentials.Credentials;
import dev.caucus.daemon.Daemon;
import dev.caucus.daemon.DaemonConfig;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.Running;
import dev.caucus.transport.Address;
import dev.caucus.v1.Member;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitorIT {
  private final Ports ports = new Ports();
  private final String grpc = ports.freeAddress();
  private final String http = ports.freeAddress();
  @TempDir private Path folder;
  private Path credentials;
  private Caucus caucus;

  @BeforeEach
  void makeCredentials() {
    credentials = folder.resolve("credentials");
    Authority.create(credentials);
    caucus =
        new Caucus(folder)
            .with("CAUCUS_CREDENTIALS", credentials.toString())
            .with("CAUCUS_ENDPOINTS", grpc);
  }

  @Test
  void followsANodeFromBlankToDrainedAndLoadsPrometheusOnlyWhenScraped() throws Exception {
    Path loaded = folder.resolve("loaded");
    try (Running node =
        caucus
            .with("CAUCUS_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xlog:class+load:file=" + loaded)
            .start("node", "--listen", grpc, "--data", folder + "/data", "--http", http)) {
      node.awaitOutput("http://" + http);
      await().until(() -> ask("GET", "/healthz").equals("200 ok\n"));
      assertThat(ask("GET", "/readyz")).startsWith("503").contains("caucus init");

      caucus.run("init", grpc).succeeded();
      assertThat(ask("GET", "/readyz")).isEqualTo("200 ok\n");
      node.awaitOutput("quorum-bully election: Node 1 leads in term");
      assertThat(Files.readString(loaded)).contains("MonitorServer").doesNotContain("prometheus");

      try (LockClient client = LockClient.connect(List.of(grpc), credentials);
          Permit unused = client.lock("held").acquire()) {
        assertThat(ask("GET", "/metrics").lines())
            .contains(
                "# TYPE caucus_elections_won_total counter",
                "caucus_elections_won_total 1.0",
                "caucus_is_leader 1.0",
                "caucus_ready 1.0",
                "caucus_holders 1.0",
                "caucus_waiters 0.0");
      }

      caucus.run("drain", "1").succeeded();
      assertThat(ask("GET", "/readyz")).startsWith("503").contains("drained");
      assertThat(ask("HEAD", "/healthz")).isEqualTo("200 ");
      assertThat(ask("POST", "/healthz")).startsWith("405");
      assertThat(ask("GET", "/")).startsWith("404");
      caucus
          .run("node", "--listen", ports.freeAddress(), "--data", folder + "/2", "--http", http)
          .failed(2, "Cannot serve HTTP on " + http);
    }
  }

  @Test
  void healthShowsAStalledElectorAndItsRecovery() throws Exception {
    Credentials bundle = Credentials.load(credentials);
    DaemonConfig config =
        new DaemonConfig(
            Member.Role.NODE, Address.parse(grpc), folder.resolve("data"), bundle, false);
    CompletableFuture<Void> stall = new CompletableFuture<>();
    try (Daemon daemon = Daemon.start(config);
        MonitorServer unused =
            MonitorServer.start(Address.parse(http), daemon::vitals, bundle.expiry())) {
      caucus.run("init", grpc).succeeded();
      daemon.loop().execute(stall::join);

      assertThat(ask("GET", "/healthz")).startsWith("503").contains("stalled");
      assertThat(ask("GET", "/metrics")).contains("caucus_healthy 0.0").doesNotContain("leader");

      stall.complete(null);
      assertThat(ask("GET", "/healthz")).isEqualTo("200 ok\n");
    } finally {
      stall.complete(null);
    }
  }

  /** The status, a space and the body. */
  private String ask(String method, String path) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://" + http + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build();
    try (HttpClient client = HttpClient.newHttpClient()) {
      HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
      return response.statusCode() + " " + response.body();
    }
  }
}
