package dev.caucus.client;

import dev.caucus.client.LockException.Reason;
import dev.caucus.credentials.Credentials;
import dev.caucus.locks.LockServer;
import dev.caucus.machine.InputException;
import dev.caucus.permits.Limits;
import dev.caucus.transport.Address;
import dev.caucus.transport.Dialer;
import io.grpc.netty.shaded.io.netty.util.concurrent.SingleThreadEventExecutor;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * An application's way to a cluster. One is enough for a JVM: any thread may use it, and all its
 * permits share one connection and one renewal.
 *
 * {@snippet :
 * try (LockClient client = LockClient.fromEnvironment();
 *     Permit permit = client.lock("reports").acquire()) {
 *   writeReport(permit.fence());
 * }
 * }
 */
public final class LockClient implements AutoCloseable {
  static final String CLOSED =
      "The client is closed, or its embedded node has stopped; make another.";

  private final Mailbox mailbox;
  private final Endpoints endpoints;
  private final Dispatcher dispatcher;
  private final Runnable closeLoop;
  private final Set<LeaderWatch> watches = ConcurrentHashMap.newKeySet();
  private boolean closed;

  LockClient(Mailbox mailbox, Endpoints endpoints, Runnable closeLoop) {
    this.mailbox = mailbox;
    this.endpoints = endpoints;
    this.closeLoop = closeLoop;
    dispatcher = new Dispatcher(mailbox, endpoints);
  }

  /**
   * Connects when first used, to the first of these nodes that can grant permits. That node names
   * the others, so one live endpoint is enough.
   *
   * @param endpoints each HOST:PORT
   * @param credentials the folder with ca.pem, cert.pem and key.pem
   * @throws InputException if an endpoint is malformed, or the credentials cannot be read
   */
  public static LockClient connect(List<String> endpoints, Path credentials) {
    return remote(endpoints, credentials, false);
  }

  /**
   * Like {@link #connect}, but waits at the first node while it answers, even if it cannot grant.
   */
  public static LockClient pinned(List<String> endpoints, Path credentials) {
    return remote(endpoints, credentials, true);
  }

  /** Connects by {@code CAUCUS_ENDPOINTS}, a list with commas, and {@code CAUCUS_CREDENTIALS}. */
  public static LockClient fromEnvironment() {
    return connect(
        List.of(variable("CAUCUS_ENDPOINTS").split(",")), Path.of(variable("CAUCUS_CREDENTIALS")));
  }

  private static String variable(String name) {
    String value = System.getenv(name);
    if (value == null || value.isBlank()) {
      throw new InputException(name + " is not set; set it, or use LockClient.connect.");
    }
    return value;
  }

  private static LockClient remote(List<String> addresses, Path credentials, boolean pinned) {
    List<Address> parsed = addresses.stream().map(Address::parse).distinct().toList();
    if (parsed.isEmpty()) {
      throw new InputException("There are no endpoints; give at least one HOST:PORT.");
    }
    Dialer dialer = new Dialer(Credentials.load(credentials));
    List<Endpoint> endpoints = new ArrayList<>();
    parsed.forEach(address -> endpoints.add(new RemoteEndpoint(dialer, address)));
    return new LockClient(
        new Mailbox(dialer.loop(), false), new Endpoints(dialer, endpoints, pinned), dialer::close);
  }

  /** A client of the server that runs on the dialer's loop, which it leaves open. */
  static LockClient embedded(LockServer server, Dialer dialer) {
    Mailbox mailbox = new Mailbox(dialer.loop(), true);
    List<Endpoint> local = List.of(new LocalEndpoint(server, mailbox));
    LockClient client = new LockClient(mailbox, new Endpoints(dialer, local, true), () -> {});
    ((SingleThreadEventExecutor) dialer.loop().eventLoop()).addShutdownHook(client::onLoopClosing);
    return client;
  }

  /** An embedded node may stop by itself, as when its disk fails. Nobody must wait on for it. */
  private void onLoopClosing() {
    markClosed();
    mailbox.runAll();
    dispatcher.endSessions();
    dispatcher.allEnded().complete(true);
  }

  /** A lock that one may hold at a time. */
  public ClusterLock lock(String name) {
    return lock(name, 1);
  }

  /**
   * A lock that up to {@code permits} may hold at a time. All its clients must give the same
   * number.
   *
   * @throws InputException if the name or the number is out of range
   */
  public ClusterLock lock(String name, int permits) {
    check(name, permits);
    return new ClusterLock(this, name, permits);
  }

  /** Throws what {@link #lock(String, int)} would, and needs no cluster. */
  public static void check(String name, int permits) {
    int bytes = name.getBytes(StandardCharsets.UTF_8).length;
    if (bytes == 0 || bytes > Limits.NAME_BYTES) {
      throw new InputException(
          "The lock's name has %d bytes; give one of 1 to %d.".formatted(bytes, Limits.NAME_BYTES));
    }
    if (permits < 1 || permits > Limits.PERMITS) {
      throw new InputException(
          "A lock cannot have %d permits; give 1 to %d.".formatted(permits, Limits.PERMITS));
    }
  }

  /**
   * Waits until a node has answered. Call it to fail early on wrong endpoints or credentials.
   *
   * @throws LockException once every endpoint has been tried in vain, or the time is up
   */
  public void awaitContact(Duration timeout) throws InterruptedException {
    CompletableFuture<Boolean> contact = new CompletableFuture<>();
    post(() -> dispatcher.contact(contact));
    try {
      contact.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw new LockException(
          Reason.UNAVAILABLE,
          "No node has answered in time; check the endpoints and `caucus status`.");
    } catch (ExecutionException e) {
      throw LockException.rethrown(e);
    }
  }

  /**
   * Tells the listener which node leads the cluster, now and at each change, in order and on
   * another thread. It is given nothing when the node that it hears knows of no leader, or none
   * answers.
   */
  public LeaderWatch watchLeader(Consumer<Optional<Leader>> listener) {
    LeaderWatch watch = new LeaderWatch(mailbox, endpoints, listener, watches::remove);
    watches.add(watch);
    post(watch::dial);
    // Only a session learns of the other voters.
    post(() -> dispatcher.contact(new CompletableFuture<>()));
    return watch;
  }

  /**
   * Sends the releases that are under way, and fails those who wait. A permit that is still open is
   * lost, and passes on only at its deadline, because its work may not have stopped.
   */
  @Override
  public void close() {
    if (!markClosed()) {
      return;
    }
    watches.forEach(LeaderWatch::close);
    mailbox.post(dispatcher::close);
    dispatcher.allEnded().join();
    closeLoop.run();
  }

  /** Returns false if it was closed already. */
  private synchronized boolean markClosed() {
    boolean wasOpen = !closed;
    closed = true;
    return wasOpen;
  }

  long leaseNanos() {
    return dispatcher.leaseNanos();
  }

  void submit(Ask ask) {
    post(() -> dispatcher.place(ask));
    mailbox.spinFor(ask.result);
  }

  void withdraw(Ask ask) {
    mailbox.post(() -> dispatcher.withdraw(ask));
  }

  void giveUp(Ask ask) {
    mailbox.post(() -> dispatcher.giveUp(ask));
  }

  /** Under the lock, so that nothing whose caller waits is queued behind the closing. */
  private synchronized void post(Runnable task) {
    if (closed) {
      throw new LockException(Reason.CLOSED, CLOSED);
    }
    mailbox.post(task);
  }
}
