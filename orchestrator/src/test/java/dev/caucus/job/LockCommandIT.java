package dev.caucus.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caucus.client.LockClient;
import dev.caucus.client.Permit;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.Clients;
import dev.caucus.testing.Result;
import dev.caucus.testing.Running;
import dev.caucus.testing.TestCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The wrapper and its watchdog, on a cluster of one node that never fails. */
@Timeout(120)
class LockCommandIT {
  private static TestCluster cluster;
  private static LockClient standby;

  @TempDir Path folder;

  @BeforeAll
  static void up() {
    cluster = TestCluster.up("--nodes", "1", "--lease", "1500ms");
    standby = Clients.at(cluster, 1);
  }

  @AfterAll
  static void down() {
    standby.close();
    cluster.close();
  }

  @Test
  void passesOnInputOutputArgumentsEnvironmentAndStatus() throws IOException {
    String job =
        "cat; printf '[%s]' \"$@\" $CAUCUS_SLOT ${LC_CTYPE-}; echo $CAUCUS_FENCE >&2; exit 7";
    ProcessBuilder builder =
        cluster.builder(
            "lock", "a $(b)", "--", "sh", "-c", job, "-", "", "a b", "\\x41%s", "@x", "--",
            "--json");
    builder.environment().keySet().removeIf(name -> name.matches("LANG|LC_.*"));
    try (Running wrapper = new Running(builder)) {
      try (OutputStream input = wrapper.process().getOutputStream()) {
        input.write("input\n".getBytes(UTF_8));
      }
      Result result = wrapper.finish();

      assertThat(result.status()).isEqualTo(7);
      assertThat(result.out()).isEqualTo("input\n[][a b][\\x41%s][@x][--][--json][0]");
      assertThat(result.err()).matches("[1-9]\\d*\n");
    }
  }

  @Test
  void keepsBytesThatTheLocaleCannotDecodeAndKeepsJsonApartFromTheCommand() {
    String line =
        "LC_ALL=C \"$0\" lock bytes --json -- sh -c 'printf %s \"$0\" | od -An -tx1'"
            + " \"$(printf '\\303\\251\\377')\"";
    ProcessBuilder builder =
        cluster.builder().command("sh", "-c", line, Caucus.LAUNCHER.toString());
    try (Running shell = new Running(builder)) {
      Result result = shell.finish().succeeded();

      assertThat(result.err().strip()).isEqualTo("c3 a9 ff");
      assertThat(result.json().get("fence").textValue()).matches("\\d+");
    }
  }

  @Test
  void theJobGetsItsCallersVariablesAndNoFileOfTheJvmsAsInput() {
    String line =
        "exec env a.b=1 key=mine flags= POSIXLY_CORRECT=1 'BASH_FUNC_greet%%=() { echo hello; }'"
            + " \"$0\" lock variables -- bash -c 'head -c 9; greet; printenv a.b key flags' <&-";
    ProcessBuilder builder =
        cluster.builder().command("sh", "-c", line, Caucus.LAUNCHER.toString());
    try (Running shell = new Running(builder)) {
      assertThat(shell.finish().succeeded().out()).isEqualTo("hello\n1\nmine\n\n");
    }
  }

  @Test
  void givesTheJobTheTerminalAndRefusesToBeSuspended() throws IOException {
    String job = "echo ready; read a </dev/tty; echo got $a; read b; echo got $b; exec sleep 100";
    String line = "exec \"$LAUNCHER\" lock tty -- sh -c '" + job + "'";
    ProcessBuilder builder = cluster.builder().command("script", "-qec", line, "/dev/null");
    builder.environment().put("LAUNCHER", Caucus.LAUNCHER.toString());
    builder.environment().put("SHELL", "/bin/sh");
    try (Running terminal = new Running(builder)) {
      type(terminal.awaitOutput("ready"), "one\n");
      type(terminal.awaitOutput("got one"), "\032");
      type(terminal.awaitOutput("cannot be suspended"), "two\n");
      type(terminal.awaitOutput("got two"), "\003");

      assertThat(terminal.finish().status()).isEqualTo(130);
    }
  }

  private static void type(Running terminal, String keys) throws IOException {
    terminal.process().getOutputStream().write(keys.getBytes(UTF_8));
    terminal.process().getOutputStream().flush();
  }

  @Test
  void passesSignalsOnAndHoldsUntilTheJobEnds() throws Exception {
    String job =
        "trap 'echo hup' HUP; trap 'echo usr1' USR1; trap 'exit 9' TERM; echo ready;"
            + " while :; do sleep 0.05; done";
    try (Running wrapper = cluster.start("lock", "signals", "--", "sh", "-c", job)) {
      long pid = wrapper.awaitOutput("ready").process().pid();
      Referee.signal("HUP", pid);
      wrapper.awaitOutput("hup");
      Referee.signal("QUIT", pid);
      Referee.signal("USR1", pid);
      wrapper.awaitOutput("usr1");
      assertThat(standby.lock("signals").tryAcquire()).isEmpty();

      Referee.signal("TERM", pid);
      assertThat(wrapper.finish().status()).isEqualTo(9);
      assertThat(wrapper.out()).isEqualTo("ready\nhup\nusr1\n");
    }
  }

  @Test
  void endsWhatACommandLeavesBehindBeforeThePermitPassesOn() throws Exception {
    String job = "exec 9>\"$0/0\"; flock 9; trap '' TERM; sleep 100 & echo ready";
    try (Running wrapper =
        cluster.start("lock", "left", "--", "sh", "-c", job, folder.toString())) {
      wrapper.awaitOutput("ready");
      try (Permit next = standby.lock("left").acquire()) {
        new Referee(folder).assertNothingIsLeftIn(next);
      }
      wrapper.finish().succeeded();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"KILL wrapper", "STOP wrapper", "KILL watchdog", "STOP watchdog", "revoke"})
  void endsAStubbornJobBeforeThePermitPassesOn(String fault) throws Exception {
    Referee referee = new Referee(folder);
    try (Running wrapper = referee.startStubbornJob(cluster, fault)) {
      long fence = Referee.awaitFence(wrapper);
      assertThat(referee.isOccupied(0)).isTrue();

      inflict(fault, wrapper.process());
      try (Permit next = standby.lock(fault).acquire()) {
        referee.assertNothingIsLeftIn(next);
        assertThat(next.fence()).isGreaterThan(fence);
      }

      if (fault.equals("STOP wrapper")) {
        Referee.signal("CONT", wrapper.process().pid());
      }
      if (!fault.equals("KILL wrapper")) {
        wrapper.finish().failed(Wrapper.LOST, "was lost");
      }
      await().until(() -> hasLoggedALoss(fence));
    }
  }

  @Test
  void aNodeThatRestartsAtOnceWaitsOutTheJobOfItsLastBoot() throws Exception {
    Referee referee = new Referee(folder);
    try (Running wrapper = referee.startStubbornJob(cluster, "restart")) {
      long fence = Referee.awaitFence(wrapper);

      cluster.run("restart", "1").succeeded();

      try (Permit next = standby.lock("restart").acquire()) {
        referee.assertNothingIsLeftIn(next);
        assertThat(next.fence()).isGreaterThan(fence);
      }
      wrapper.finish().failed(Wrapper.LOST, "connection to node 1");
    }
  }

  private static void inflict(String fault, Process wrapper) throws Exception {
    String[] words = fault.split(" ", -1);
    if (fault.equals("revoke")) {
      assertThat(cluster.json("revoke", fault).at("/revoked/0/pid").asLong())
          .isEqualTo(wrapper.pid());
    } else {
      Referee.signal(words[0], words[1].equals("wrapper") ? wrapper.pid() : watchdogOf(wrapper));
    }
  }

  private static long watchdogOf(Process wrapper) {
    return wrapper
        .children()
        .filter(child -> child.info().commandLine().orElse("").endsWith("caucus-watchdog"))
        .flatMap(ProcessHandle::children)
        .findAny()
        .orElseThrow()
        .pid();
  }

  private static boolean hasLoggedALoss(long fence) {
    return cluster
        .run("events")
        .out()
        .lines()
        .anyMatch(line -> line.contains("lock-lost") && line.contains("fence " + fence));
  }

  @Test
  void aWaiterIsListedAndLeavesNothingWhenItIsTerminated() throws Exception {
    Path trace = folder.resolve("ran");
    try (Permit held = standby.lock("queue").acquire();
        Running waiter = cluster.start("lock", "queue", "--", "touch", trace.toString())) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> cluster.json("locks", "queue").get("waiters").size() == 1);
      JsonNode listing = cluster.json("locks", "queue");
      assertThat(listing.at("/holders/0/fence").textValue()).isEqualTo(Long.toString(held.fence()));
      assertThat(listing.at("/waiters/0/pid").asLong()).isEqualTo(waiter.process().pid());
      assertThat(cluster.run("locks").out()).contains("holds", "waits");
      List<ProcessHandle> helpers = waiter.process().descendants().toList();

      Referee.signal("TERM", waiter.process().pid());

      waiter.finish().failed(143, "did not run");
      assertThat(cluster.json("locks", "queue").get("waiters")).isEmpty();
      await().until(() -> helpers.stream().allMatch(helper -> helper.info().command().isEmpty()));
    }
    assertThat(Files.exists(trace)).isFalse();
  }

  @Test
  void aCronJobRunsOnceBecauseItsPermitIsHeldOn() throws Exception {
    try (Running first =
        cluster.start("lock", "cron", "--no-wait", "--hold-at-least", "1h", "--", "echo", "ran")) {
      first.awaitOutput("ran");
      await().until(() -> first.process().children().findAny().isEmpty());

      cluster.run("lock", "cron", "--no-wait", "--", "true").failed(124, "no free permit");
      cluster.run("lock", "cron", "--timeout", "200ms", "--", "true").failed(124, "200ms");
      cluster.run("lock", "cron", "--permits", "2", "--", "true").failed(2, "1 permit, not 2");

      Referee.signal("TERM", first.process().pid());
      first.finish().succeeded();
    }
  }

  @Test
  void saysWhyItCouldNotAskOrRun() {
    new Caucus(folder).run("lock", "x", "--", "true").failed(125, "caucus up");
    Path strangers = folder.resolve("strangers");
    cluster.run("credentials", strangers.toString()).succeeded();
    cluster
        .run("lock", "x", "--credentials", strangers.toString(), "--", "true")
        .failed(125, "another cluster's");
    cluster.run("lock", "--", "sleep", "5").failed(2, "Give one name");
    cluster.run("lock", "x", "--node", "9", "--", "true").failed(2, "no node '9'");
    cluster.run("lock", "x".repeat(257), "--", "true").failed(2, "257 bytes");
    cluster.run("lock", "x", "--permits", "1025", "--", "true").failed(2, "1025 permits");
    cluster.run("lock", "x", "--no-wait", "--timeout", "1s", "--", "true").failed(2, "contradict");
    cluster.run("revoke", "x").failed(1, "Nobody holds");
    cluster.launch("lock", "x", "--", "no-such-program").failed(127, "not a program");
  }
}
