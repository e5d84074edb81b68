package dev.caucus.bench.clients;

import dev.caucus.client.LockClient;
import dev.caucus.client.Permit;

record CaucusClient(LockClient client) implements Client {
  @Override
  public Held acquire(String name, int permits) throws InterruptedException {
    Permit permit = client.lock(name, Math.max(1, permits)).acquire();
    return new Held() {
      @Override
      public void release() {
        permit.close();
      }

      @Override
      public void onLoss(Runnable callback) {
        permit.onLoss(reason -> callback.run());
      }
    };
  }

  @Override
  public long timeoutMillis() throws InterruptedException {
    try (Permit permit = client.lock("probe").acquire()) {
      return permit.lease().toMillis();
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
