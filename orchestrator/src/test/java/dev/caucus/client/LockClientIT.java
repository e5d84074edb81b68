package dev.caucus.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.caucus.job.Referee;
import dev.caucus.testing.Caucus;
import dev.caucus.testing.Clients;
import dev.caucus.testing.Running;
import dev.caucus.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The Java client and its examples, on a cluster of two nodes. */
@Timeout(180)
class LockClientIT {
  private static TestCluster cluster;
  private static LockClient one;
  private static LockClient two;

  @TempDir Path folder;

  @BeforeAll
  static void up() {
    cluster = TestCluster.up("--nodes", "2", "--lease", "2s");
    one = Clients.at(cluster, 1);
    two = Clients.at(cluster, 2);
  }

  @AfterAll
  static void down() {
    one.close();
    two.close();
    cluster.close();
  }

  @Test
  void interruptsAndTimeoutsAtAnyStepLeakNoPermit() throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      ClusterLock lock = (random.nextBoolean() ? one : two).lock("leak", 3);
      Duration timeout = Duration.ofNanos(1 + random.nextInt(2_000_000));
      FutureTask<Boolean> attempt =
          new FutureTask<>(
              () -> {
                lock.tryAcquire(timeout).ifPresent(Permit::close);
                return true;
              });
      Thread caller = Thread.ofPlatform().start(attempt);
      LockSupport.parkNanos(random.nextInt(2_000_000));
      caller.interrupt();
      caller.join();
      if (attempt.state() == FutureTask.State.FAILED) {
        assertThat(attempt.exceptionNow()).isInstanceOf(InterruptedException.class);
      }
    }

    List<Permit> all = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      all.add(one.lock("leak", 3).tryAcquire(Duration.ofSeconds(30)).orElseThrow());
    }
    assertThat(all).extracting(Permit::slot).containsOnly(0, 1, 2);
    assertThat(two.lock("leak", 3).tryAcquire()).isEmpty();
    assertThatThrownBy(two.lock("leak", 2)::acquire)
        .isInstanceOfSatisfying(
            LockException.class,
            e -> assertThat(e.reason()).isEqualTo(LockException.Reason.OTHER_PERMITS));
    all.forEach(Permit::close);
  }

  @Test
  void aRevokedPermitThatIsNeverClosedPassesOnOnlyAtItsDeadline() throws Exception {
    try (Permit kept = one.lock("kept").acquire()) {
      Permit revoked = one.lock("revoked").acquire();
      CompletableFuture<String> loss = new CompletableFuture<>();
      revoked.onLoss(loss::complete);

      cluster.run("revoke", "revoked", "--slot", "0").succeeded();

      assertThat(loss.get()).contains("revoked");
      assertThat(revoked.isValid()).isFalse();
      try (Permit next = two.lock("revoked").acquire()) {
        assertThat(revoked.remaining()).isZero();
        assertThat(next.fence()).isGreaterThan(revoked.fence());
      }
      assertThat(kept.isValid()).isTrue();
    }
  }

  @RepeatedTest(5)
  void revokingEverySlotSparesThoseWhoTakeThemOver() throws Exception {
    Permit kept = two.lock("successors", 9).acquire();
    List<FutureTask<Permit>> successors = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      Permit early = one.lock("successors", 9).acquire();
      early.onLoss(reason -> early.close());
    }
    for (int i = 0; i < 8; i++) {
      successors.add(new FutureTask<>(two.lock("successors", 9)::acquire));
      Thread.ofPlatform().start(successors.getLast());
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> cluster.json("locks", "successors").get("waiters").size() == 8);

    assertThat(cluster.json("revoke", "successors").get("revoked")).hasSize(9);

    kept.close();
    for (FutureTask<Permit> successor : successors) {
      try (Permit permit = successor.get()) {
        assertThat(permit.loss()).isEmpty();
      }
    }
  }

  @Test
  void closingAClientFailsItsWaitersAndDoesNotReleaseWhatIsInUse() throws Exception {
    LockClient client = Clients.at(cluster, 1);
    Permit inUse = client.lock("closing").acquire();
    FutureTask<Permit> waiter = new FutureTask<>(client.lock("closing")::acquire);
    Thread.ofPlatform().start(waiter);

    client.close();

    assertThatThrownBy(waiter::get).hasRootCauseMessage(LockClient.CLOSED);
    assertThat(inUse.loss()).contains("the client was closed");
    two.lock("closing").acquire().close();
    assertThat(inUse.remaining()).isZero();
  }

  @Test
  void aLeadingTaskThatFailsGivesUpItsPermit() throws Exception {
    LeaderTask failing =
        permit -> {
          throw new IllegalStateException("broken");
        };

    assertThatThrownBy(() -> one.lock("task").runWhileLeading(failing))
        .isInstanceOf(ExecutionException.class)
        .hasRootCauseMessage("broken");
    assertThat(one.lock("task").tryAcquire()).hasValueSatisfying(Permit::close);
  }

  @Test
  void drainWaitsForHoldersAndSendsNewClientsElsewhere() throws Exception {
    // The permit of a client that another test killed lasts until its deadline.
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> cluster.json("locks").get("holders").isEmpty());
    try (LockClient client = Clients.at(cluster, 1);
        Permit held = client.lock("draining").acquire()) {
      cluster.run("drain", "1", "--timeout", "100ms").failed(1, "has 1 holder");

      try (Permit moved = client.lock("moved").acquire()) {
        assertThat(moved.node()).isEqualTo("2");
      }
      assertThat(held.isValid()).isTrue();
    } finally {
      cluster.run("drain", "1", "--undo").succeeded();
      cluster.run("status", "--wait-ready").succeeded();
    }
  }

  @Test
  void theExamplesOfLockingAndWatchingRun() {
    try (Running example = example("TakePermits")) {
      assertThat(example.finish().succeeded().out())
          .contains("slot 0 of", "slot 1 of", "No third permit", "Writing with fence");
    }
    try (Running example = example("WatchLeader")) {
      assertThat(example.awaitOutput("leads in term").out()).containsPattern("Node [12] leads");
    }
  }

  @Test
  void theExampleOfALeaderCampaignsAgainAfterALoss() {
    try (Running example = example("RunWhileLeading")) {
      example.awaitOutput("Scheduling");

      cluster.run("revoke", "scheduler").succeeded();

      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> example.out().split("Leading", -1).length > 2);
      assertThat(example.out()).containsSubsequence("Leading", "Stopped: an operator", "Leading");
    }
  }

  @Test
  void theExampleOfALeaderDoesNoWorkWhenItWakesFromAPause() throws Exception {
    try (Running example = example("RunWhileLeading")) {
      long pid = example.awaitOutput("Scheduling").process().pid();
      Referee.signal("STOP", pid);
      try (Permit successor = two.lock("scheduler").acquire()) {
        String before = example.out();

        Referee.signal("CONT", pid);

        assertThat(example.awaitOutput("Stopped").out()).startsWith(before + "Stopped");
        assertThat(successor.isValid()).isTrue();
      }
    }
  }

  @Test
  void theExampleOfAnEmbeddedNodeServesItsOwnJvmAndOthers() throws Exception {
    String credentials = Clients.credentials(cluster).getParent().toString();
    try (Running example = example("Embedded", "127.0.0.1:0", folder.toString(), credentials)) {
      String line = example.awaitOutput("caucus init").out().strip();
      String address = line.substring(line.lastIndexOf(' ') + 1);

      new Caucus(folder).run("init", address, "--credentials", credentials).succeeded();

      example.awaitOutput("Holding slot 0");
      try (LockClient other = LockClient.connect(List.of(address), Clients.credentials(cluster))) {
        assertThat(other.lock("cache-refresh").tryAcquire()).isEmpty();
      }
    }
  }

  private static Running example(String name, String... arguments) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    words.addAll(List.of("-cp", "target/caucus/lib/*", "../examples/java/" + name + ".java"));
    words.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().put("CAUCUS_ENDPOINTS", String.join(",", Clients.endpoints(cluster)));
    builder.environment().put("CAUCUS_CREDENTIALS", Clients.credentials(cluster).toString());
    return new Running(builder);
  }
}
