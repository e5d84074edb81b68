package dev.caucus.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.caucus.client.Leader;
import dev.caucus.client.LeaderWatch;
import dev.caucus.client.LockClient;
import dev.caucus.client.Permit;
import dev.caucus.testing.Clients;
import dev.caucus.testing.LockLoad;
import dev.caucus.testing.Running;
import dev.caucus.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Holders and waiters on three real nodes that are killed, paused, cut off and restarted. */
@Timeout(180)
class NodeFailureIT {
  private static final ConditionFactory EVENTUALLY =
      await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(20));

  private static TestCluster cluster;
  private static ExecutorService threads;

  @TempDir Path folder;

  @BeforeAll
  static void up() {
    cluster = TestCluster.up("--nodes", "3", "--lease", "1500ms");
    threads = Executors.newVirtualThreadPerTaskExecutor();
  }

  @AfterAll
  static void down() {
    threads.shutdownNow();
    cluster.close();
  }

  @BeforeEach
  void awaitReady() {
    cluster.run("status", "--wait-ready").succeeded();
  }

  @Test
  void whenItsNodeIsKilledAJobEndsAndAWaiterThereMovesOn() throws Exception {
    Referee referee = new Referee(folder);
    try (Running wrapper = referee.startStubbornJob(cluster, "killed", "--node", "1");
        LockClient standby = Clients.at(cluster, 1)) {
      long fence = Referee.awaitFence(wrapper);
      Future<Permit> waiting = threads.submit(standby.lock("killed")::acquire);
      awaitWaiters("killed", 1);

      cluster.run("crash", "1").succeeded();

      assertSucceeds(waiting.get(), fence, referee);
      wrapper.finish().failed(Wrapper.LOST, "connection to node 1");
      assertThat(cluster.run("events").out()).contains("fence " + fence);
    } finally {
      cluster.run("restart", "1").succeeded();
    }
  }

  @Test
  void whenTheLeaderIsPausedItsJobEndsAndOtherHoldersCarryOn() throws Exception {
    Referee referee = new Referee(folder);
    String leader = cluster.json("leader").get("leader").asText();
    int node = Integer.parseInt(leader);
    try (Running wrapper =
            referee.startStubbornJob(cluster, "paused", "--permits", "3", "--node", leader);
        LockClient elsewhere = Clients.at(cluster, node % 3 + 1);
        LockClient standby = Clients.at(cluster, node)) {
      long fence = Referee.awaitFence(wrapper);
      Permit second = elsewhere.lock("paused", 3).acquire();
      Permit third = elsewhere.lock("paused", 3).acquire();
      LeaderWatch watch = standby.watchLeader(news -> {});
      Future<Permit> waiting = threads.submit(standby.lock("paused", 3)::acquire);
      awaitWaiters("paused", 1);
      cluster.run("lock", "paused", "--permits", "2", "--", "true").failed(2, "3 permits, not 2");

      cluster.run("pause", leader).succeeded();

      Permit next = waiting.get();
      assertThat(List.of(second.slot(), third.slot(), next.slot())).containsOnly(0, 1, 2);
      assertSucceeds(next, fence, referee);
      assertThat(second.isValid() && third.isValid()).as("the other holders").isTrue();
      wrapper.finish().failed(Wrapper.LOST, "renewed in time");
      EVENTUALLY.until(() -> watch.leader().filter(now -> !now.name().equals(leader)).isPresent());
    } finally {
      cluster.run("resume", leader).succeeded();
    }
  }

  @Test
  void onTheMinoritySideAJobEndsAndAWatcherIsToldOfNoLeader() throws Exception {
    Referee referee = new Referee(folder);
    List<Optional<Leader>> heard = new CopyOnWriteArrayList<>();
    try (Running wrapper = referee.startStubbornJob(cluster, "cut", "--node", "2");
        LockClient minority = Clients.at(cluster, 2)) {
      long fence = Referee.awaitFence(wrapper);
      minority.watchLeader(heard::add);
      Future<Permit> waiting = threads.submit(minority.lock("cut")::acquire);
      awaitWaiters("cut", 1);
      EVENTUALLY.until(() -> !heard.isEmpty() && heard.getLast().isPresent());

      cluster.run("partition", "2", "1,3").succeeded();

      assertSucceeds(waiting.get(), fence, referee);
      wrapper.finish().failed(Wrapper.LOST, "was lost");
      EVENTUALLY.until(() -> heard.getLast().isEmpty());
      cluster.run("lock", "free", "--node", "2", "--timeout", "1s", "--", "true").failed(124);
      cluster.run("heal").succeeded();
      EVENTUALLY.until(() -> heard.getLast().isPresent());
    } finally {
      cluster.run("heal").succeeded();
    }
  }

  @Test
  void aRollingRestartWithDrainLosesNoPermitAndFencesRiseAcrossDownAndUp() throws Exception {
    LockLoad load = new LockLoad(Clients.endpoints(cluster), Clients.credentials(cluster));
    try (load) {
      for (String node : List.of("3", "2", "1")) {
        load.awaitProgress();
        cluster.run("drain", node).succeeded();
        assertThat(cluster.json("leader").get("leader").asText()).isNotEqualTo(node);
        cluster.run("crash", node).succeeded();
        load.awaitProgress();
        cluster.run("restart", node).succeeded();
        awaitReady();
      }
      assertThat(load.losses()).isEmpty();
    }

    cluster.run("down", "--purge").succeeded();
    cluster.launch("up", "--nodes", "3", "--lease", "1500ms").succeeded();
    try (LockClient client = Clients.at(cluster, 1);
        Permit permit = client.lock("load").acquire()) {
      assertThat(permit.fence()).isGreaterThan(load.lastFence());
    }
  }

  private static void awaitWaiters(String lock, int count) {
    EVENTUALLY.until(() -> cluster.json("locks", lock).get("waiters").size() == count);
  }

  private static void assertSucceeds(Permit next, long fence, Referee referee) throws Exception {
    try (next) {
      referee.assertNothingIsLeftIn(next);
      assertThat(next.fence()).isGreaterThan(fence);
    }
  }
}
