package dev.caucus.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.caucus.testing.Caucus;
import dev.caucus.testing.Clients;
import dev.caucus.testing.Running;
import dev.caucus.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The commands of the recipes in docs/locks.md, as an application runs them on five nodes. */
@Timeout(180)
class RecipesIT {
  private static TestCluster cluster;

  @TempDir Path folder;

  @BeforeAll
  static void up() {
    cluster = TestCluster.up("--nodes", "5", "--lease", "2s");
  }

  @AfterAll
  static void down() {
    cluster.close();
  }

  @Test
  void aSingletonOutlastsTheLeaderAndYieldsToItsStandbyWhenItIsInTheMinority() throws IOException {
    install("scheduler", "exec sleep 100");
    String unit = recipe("ExecStart=(.*?)\n");
    try (Running active = start("exec " + unit).awaitOutput("started");
        Running standby = start("exec " + unit)) {
      String former = leader();
      cluster.run("crash", former).succeeded();
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptionsInstanceOf(AssertionError.class)
          .until(() -> !leader().equals(former));
      String heir = leader();
      cluster.run("restart", former).succeeded();
      cluster.run("status", "--wait-ready").succeeded();
      assertThat(leader()).isEqualTo(heir);
      assertThat(active.process().isAlive()).isTrue();
      assertThat(standby.out()).isEmpty();

      cluster.run("partition", "1," + heir).succeeded();

      standby.awaitOutput("started");
      active.finish().failed(Wrapper.LOST, "was lost");
    } finally {
      cluster.run("heal").succeeded();
      cluster.run("status", "--wait-ready").succeeded();
    }
  }

  @Test
  void oneOfThreeHostsRunsTheCronJob() throws IOException {
    install("report", "");
    String line = "exec " + recipe("0 3 \\* \\* \\* (.*?)\n");
    try (Running a = start(line);
        Running b = start(line);
        Running c = start(line)) {
      List<Running> hosts = List.of(a, b, c);
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> hosts.stream().allMatch(host -> !(host.out() + host.err()).isEmpty()));

      assertThat(hosts).filteredOn(host -> host.out().contains("started")).hasSize(1);
      assertThat(hosts)
          .filteredOn(host -> host.out().isEmpty())
          .extracting(host -> host.finish().status())
          .containsExactly(Wrapper.NOT_GRANTED, Wrapper.NOT_GRANTED);
    }
  }

  @Test
  void fiveMigrationsRunThreeAtATime() throws IOException {
    install("migrate", "until [ -e 0 ] && [ -e 1 ] && [ -e 2 ]; do sleep 0.05; done");
    try (Running loop = start(recipe("(for tenant .*?\nwait)\n"))) {
      assertThat(loop.finish().succeeded().out().lines())
          .hasSize(5)
          .containsOnly("started in 0", "started in 1", "started in 2");
    }
  }

  private static String leader() {
    return cluster.json("leader").get("leader").asText();
  }

  /** The program starts only if no other has the kernel's lock on its slot's file. */
  private void install(String program, String work) throws IOException {
    String script =
        "#!/bin/sh\nexec 9>$CAUCUS_SLOT\nflock -n 9 || exit 99\necho started in $CAUCUS_SLOT\n";
    Path file = Files.writeString(folder.resolve(program), script + work + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  private static String recipe(String pattern) throws IOException {
    Matcher found =
        Pattern.compile(pattern, Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/locks.md")));
    assertThat(found.find()).as(pattern).isTrue();
    return found.group(1).replace("/opt/caucus/bin/", "").replace("/usr/local/bin/", "./");
  }

  private Running start(String script) {
    ProcessBuilder builder =
        cluster.builder().command("sh", "-c", script).directory(folder.toFile());
    Map<String, String> variables = builder.environment();
    variables.merge(
        "PATH", Caucus.LAUNCHER.getParent().toString(), (rest, own) -> own + ":" + rest);
    variables.put("CAUCUS_HOME", folder.resolve("no cluster").toString());
    variables.put("CAUCUS_ENDPOINTS", String.join(",", Clients.endpoints(cluster)));
    variables.put("CAUCUS_CREDENTIALS", Clients.credentials(cluster).toString());
    return new Running(builder);
  }
}
