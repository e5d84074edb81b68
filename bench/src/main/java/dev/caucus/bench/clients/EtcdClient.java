package dev.caucus.bench.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.lease.LeaseGrantResponse;
import io.etcd.jetcd.lease.LeaseKeepAliveResponse;
import io.etcd.jetcd.support.Observers;

/** etcd has a mutex and no semaphore. */
final class EtcdClient implements Client {
  private final io.etcd.jetcd.Client etcd;
  private final long leaseSeconds;
  private volatile Runnable lossCallback = () -> {};

  // etcd takes all who share a lease for one holder.
  private final LoadingCache<Thread, LeaseGrantResponse> leases =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(this::newLease));

  EtcdClient(String address, long leaseMillis) {
    etcd = io.etcd.jetcd.Client.builder().endpoints("http://" + address).build();
    leaseSeconds = Math.ceilDiv(leaseMillis, 1000);
  }

  private LeaseGrantResponse newLease() {
    LeaseGrantResponse lease = etcd.getLeaseClient().grant(leaseSeconds).join();
    etcd.getLeaseClient()
        .keepAlive(
            lease.getID(),
            Observers.<LeaseKeepAliveResponse>builder()
                .onError(cause -> lossCallback.run())
                .onCompleted(() -> lossCallback.run())
                .build());
    return lease;
  }

  @Override
  public Held acquire(String name, int permits) {
    Preconditions.checkArgument(permits == Workload.MUTEX);
    long lease = leases.getUnchecked(Thread.currentThread()).getID();
    ByteSequence key =
        etcd.getLockClient().lock(ByteSequence.from(name, UTF_8), lease).join().getKey();
    return new Held() {
      @Override
      public void release() {
        etcd.getLockClient().unlock(key).join();
      }

      @Override
      public void onLoss(Runnable callback) {
        lossCallback = callback;
      }
    };
  }

  @Override
  public long timeoutMillis() {
    return leases.getUnchecked(Thread.currentThread()).getTTL() * 1000;
  }

  @Override
  public void close() {
    etcd.close();
  }
}
