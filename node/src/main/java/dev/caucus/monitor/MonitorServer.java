package dev.caucus.monitor;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.caucus.machine.InputException;
import dev.caucus.transport.Address;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves /healthz, /readyz and /metrics. Its threads are its own, so it can report a stall. */
public final class MonitorServer implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final String STALLED = "Its event loop or its disk has stalled; restart it.";

  private final HttpServer server;
  private final Address address;
  private final Supplier<CompletableFuture<Vitals>> source;
  private final Instant certificateExpiry;
  private @Nullable CompletableFuture<Vitals> latest;

  private record Reply(int status, String type, String body) {
    static Reply plain(int status, String sentence) {
      return new Reply(status, "text/plain; charset=utf-8", sentence + "\n");
    }

    static Reply verdict(@Nullable String problem) {
      return problem == null ? plain(HTTP_OK, "ok") : plain(HTTP_UNAVAILABLE, problem);
    }
  }

  private MonitorServer(
      Address listen, Supplier<CompletableFuture<Vitals>> source, Instant certificateExpiry)
      throws IOException {
    this.source = source;
    this.certificateExpiry = certificateExpiry;
    server = HttpServer.create(new InetSocketAddress(listen.host(), listen.port()), 0);
    address = new Address(listen.host(), server.getAddress().getPort());
  }

  /**
   * Returns once the port is open.
   *
   * @param source its future completes unless the process has stalled
   * @throws InputException if the address cannot be listened on
   */
  public static MonitorServer start(
      Address listen, Supplier<CompletableFuture<Vitals>> source, Instant certificateExpiry) {
    // The port has no authentication, so its clients must not use up the node's descriptors.
    System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", "256");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "10");
    try {
      MonitorServer monitor = new MonitorServer(listen, source, certificateExpiry);
      monitor.server.createContext("/", monitor::handle);
      monitor.server.setExecutor(
          Executors.newCachedThreadPool(
              Thread.ofPlatform().name("caucus-http").daemon().factory()));
      monitor.server.start();
      return monitor;
    } catch (IOException e) {
      throw new InputException(
          "Cannot serve HTTP on %s (%s); give a free port on one of this machine's addresses."
              .formatted(listen, e.getMessage()),
          e);
    }
  }

  public Address address() {
    return address;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      boolean head = exchange.getRequestMethod().equals("HEAD");
      Reply reply =
          head || exchange.getRequestMethod().equals("GET")
              ? reply(exchange.getRequestURI().getPath())
              : Reply.plain(HTTP_BAD_METHOD, "This port changes nothing; use GET.");
      byte[] body = reply.body().getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", reply.type());
      exchange.getResponseHeaders().set("Allow", "GET, HEAD");
      exchange.sendResponseHeaders(reply.status(), head ? -1 : body.length);
      if (!head) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Reply reply(String path) {
    return switch (path) {
      case "/healthz" -> Reply.verdict(vitals() == null ? STALLED : null);
      case "/readyz" -> {
        Vitals vitals = vitals();
        yield Reply.verdict(vitals == null ? STALLED : vitals.obstacle());
      }
      case "/metrics" ->
          new Reply(HTTP_OK, Metrics.CONTENT_TYPE, Metrics.text(vitals(), certificateExpiry));
      default -> Reply.plain(HTTP_NOT_FOUND, "There are only /healthz, /readyz and /metrics.");
    };
  }

  /** Null if the process has stalled. */
  private @Nullable Vitals vitals() {
    try {
      return ask().get(PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    } catch (ExecutionException | TimeoutException e) {
      return null;
    }
  }

  /** One question at a time, so that probes do not pile up behind a stall. */
  private synchronized CompletableFuture<Vitals> ask() {
    if (latest == null || latest.isDone()) {
      latest = source.get();
    }
    return latest;
  }
}
