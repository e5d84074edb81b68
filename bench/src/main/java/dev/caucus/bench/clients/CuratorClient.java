package dev.caucus.bench.clients;

import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.recipes.locks.InterProcessMutex;
import org.apache.curator.framework.recipes.locks.InterProcessSemaphoreV2;
import org.apache.curator.retry.RetryForever;

final class CuratorClient implements Client {
  private final CuratorFramework curator;
  private volatile Runnable lossCallback = () -> {};

  CuratorClient(String address, int sessionMillis) throws InterruptedException {
    curator =
        CuratorFrameworkFactory.builder()
            .connectString(address)
            .ensembleTracker(false)
            .sessionTimeoutMs(sessionMillis)
            .retryPolicy(new RetryForever(50))
            .build();
    // By Curator's own policy, as its leader latch applies it, a suspended connection is a loss.
    curator
        .getConnectionStateListenable()
        .addListener(
            (source, state) -> {
              if (source.getConnectionStateErrorPolicy().isErrorState(state)) {
                lossCallback.run();
              }
            });
    curator.start();
    curator.blockUntilConnected();
  }

  @Override
  public Held acquire(String name, int permits) throws Exception {
    if (permits == Workload.MUTEX) {
      InterProcessMutex mutex = new InterProcessMutex(curator, "/" + name);
      mutex.acquire();
      return held(mutex::release);
    }
    return held(new InterProcessSemaphoreV2(curator, "/" + name, permits).acquire());
  }

  private Held held(AutoCloseable permit) {
    return new Held() {
      @Override
      public void release() throws Exception {
        permit.close();
      }

      @Override
      public void onLoss(Runnable callback) {
        lossCallback = callback;
      }
    };
  }

  @Override
  public long timeoutMillis() {
    return curator.getZookeeperClient().getLastNegotiatedSessionTimeoutMs();
  }

  @Override
  public void close() {
    curator.close();
  }
}
