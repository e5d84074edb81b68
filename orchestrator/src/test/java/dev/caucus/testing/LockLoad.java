package dev.caucus.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.caucus.client.LockClient;
import dev.caucus.client.Permit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A client at each endpoint. They take turns at the lock "load" until closed, and closing fails if
 * two permits were valid at once or a fence did not rise.
 */
public final class LockLoad implements AutoCloseable {
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final List<String> violations = new CopyOnWriteArrayList<>();
  private final List<String> losses = new CopyOnWriteArrayList<>();
  private volatile Permit latest;

  public LockLoad(List<String> endpoints, Path credentials) {
    for (String endpoint : endpoints) {
      LockClient client = LockClient.connect(List.of(endpoint), credentials);
      threads.execute(() -> takeTurns(client));
    }
  }

  public long lastFence() {
    return latest == null ? 0 : latest.fence();
  }

  /** Why permits ended other than by release. */
  public List<String> losses() {
    return List.copyOf(losses);
  }

  public void awaitProgress() {
    long before = lastFence();
    await("another grant")
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(20))
        .until(() -> lastFence() > before);
  }

  @Override
  public void close() {
    threads.shutdownNow();
    threads.close();
    assertThat(violations).isEmpty();
  }

  private void takeTurns(LockClient client) {
    try (client) {
      while (true) {
        try (Permit permit = client.lock("load").acquire()) {
          enter(permit);
          Thread.sleep(20);
          permit.loss().ifPresent(losses::add);
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      violations.add(e.toString());
    }
  }

  private synchronized void enter(Permit permit) {
    boolean formerHolds = latest != null && latest.isValid();
    // A thread that was held up may come with a permit that has already passed on.
    if (permit.isValid()) {
      if (formerHolds || permit.fence() <= lastFence()) {
        violations.add(permit + (formerHolds ? " overlaps " : " follows ") + latest);
      }
      latest = permit;
    }
  }
}
