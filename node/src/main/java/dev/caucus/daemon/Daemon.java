package dev.caucus.daemon;

import dev.caucus.credentials.Role;
import dev.caucus.locks.LockServer;
import dev.caucus.machine.InputException;
import dev.caucus.monitor.Vitals;
import dev.caucus.store.StorageException;
import dev.caucus.transport.Address;
import dev.caucus.transport.Loop;
import dev.caucus.transport.Servers;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import io.grpc.BindableService;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import java.security.Security;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A running node, server or oracle. It starts blank, or as whatever its data directory says. */
public final class Daemon implements AutoCloseable {
  private final DaemonConfig config;
  private final StoredState stored;
  private final Loop loop;
  private final Loop runLoop;
  private final ExecutorService disk =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("caucus-disk").daemon().factory());
  private final AtomicBoolean closing = new AtomicBoolean();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Node node;
  private final Servers servers;
  private volatile @Nullable RuntimeException failure;

  private Daemon(DaemonConfig config) {
    this.config = config;
    stored = StoredState.open(config.data());
    loop = new Loop("caucus-service");
    runLoop = new Loop("caucus-runs");
    try {
      new Registrar(stored, config.role()).requireSameRole();
      node = new Node(config, stored, disk, loop, runLoop, this::halt);
      servers =
          new Servers(
              config.listen(),
              config.credentials(),
              new Servers.Offer(loop, services(node)),
              new Servers.Offer(runLoop, List.of(node.peerService())));
    } catch (RuntimeException e) {
      release();
      throw e;
    }
  }

  /**
   * Returns once the process listens.
   *
   * @throws InputException if the address or the credentials cannot be used
   * @throws StorageException if the data directory is damaged, in use or not writable
   */
  public static Daemon start(DaemonConfig config) {
    if (config.credentials().role() != Role.MEMBER) {
      throw new InputException(
          "These credentials are an application's; a node needs the bundle for nodes and operators.");
    }
    shortenDnsCache();
    Daemon daemon = new Daemon(config);
    daemon.node.log().log("Listening on " + daemon.address() + ".");
    daemon.loop.execute(daemon.node::applyStoredIdentity);
    return daemon;
  }

  /** The JVM keeps addresses for 30 s, and a container that returns may have a new one. */
  private static void shortenDnsCache() {
    Security.setProperty("networkaddress.cache.ttl", "0");
    Security.setProperty("networkaddress.cache.negative.ttl", "0");
  }

  private static List<BindableService> services(Node node) {
    List<BindableService> services = new ArrayList<>(node.service().locks().services());
    services.add(node.peerService());
    services.add(new ControlService(node));
    services.add(new HealthStatusManager().getHealthService());
    services.add(ProtoReflectionServiceV1.newInstance());
    return services;
  }

  public Address address() {
    return new Address(config.listen().host(), servers.port());
  }

  /** The thread on which {@link #locks} must be used. */
  public Loop loop() {
    return loop;
  }

  /** For clients in this JVM. */
  public LockServer locks() {
    return node.service().locks();
  }

  /** Never completes if the service's loop has stalled. */
  public CompletableFuture<Description> describe() {
    return CompletableFuture.supplyAsync(() -> node.describe(true), loop);
  }

  /** Never completes if the service's loop or a write to the disk has stalled. */
  public CompletableFuture<Vitals> vitals() {
    return CompletableFuture.runAsync(() -> {}, disk)
        .thenApplyAsync(idle -> node.service().vitals(config.role() == Member.Role.NODE), loop);
  }

  /** Returns after {@link #close}, and throws the reason if the process had to stop by itself. */
  public void awaitStop() throws InterruptedException {
    closed.await();
    RuntimeException reason = failure;
    if (reason != null) {
      throw reason;
    }
  }

  @Override
  public void close() {
    if (closing.compareAndSet(false, true)) {
      runLoop.execute(node.runs()::close);
      loop.execute(node.service()::close);
      servers.close();
      release();
      node.log().close();
      closed.countDown();
    }
  }

  private void halt(RuntimeException reason) {
    if (failure == null) {
      failure = reason;
      Thread.ofPlatform().name("caucus-halt").start(this::close);
    }
  }

  /** The directory is unlocked last, when nothing can write to it any more. */
  private void release() {
    runLoop.close();
    loop.close();
    disk.close();
    stored.close();
  }
}
