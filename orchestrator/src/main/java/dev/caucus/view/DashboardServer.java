package dev.caucus.view;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.caucus.console.Json;
import dev.caucus.machine.InputException;
import java.io.IOException;
import java.io.StringWriter;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * Serves the dashboard. Its buttons kill processes, so it answers only on loopback, and only to
 * those who know the random token in its address. Checking Host and Origin keeps out the other
 * sites that the user's browser has open.
 */
public final class DashboardServer implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int TOKEN_BYTES = 16;
  private static final int MAX_REQUEST_BYTES = 1 << 16;
  private static final String TRACES = "GET trace/";
  private static final String NOT_AN_ACTION = "The request is not an action; reload the page.";

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final String prefix = "/" + newToken() + "/";
  private final Supplier<Map<String, ?>> state;
  private final Actions actions;

  private record Reply(int status, String type, String body) {
    static Reply text(int status, String sentence) {
      return new Reply(status, "text/plain", sentence);
    }

    static Reply html(String page) {
      return new Reply(HTTP_OK, "text/html", page);
    }

    static Reply json(Map<String, ?> object) {
      StringWriter text = new StringWriter();
      Json.write(object, text);
      return new Reply(HTTP_OK, "application/json", text.toString());
    }
  }

  /**
   * Starts serving.
   *
   * @param port 0 for any that is free
   * @param state the cluster as it is now, in the form that dashboard-types.js describes
   */
  public DashboardServer(int port, Supplier<Map<String, ?>> state, Actions actions) {
    this.state = state;
    this.actions = actions;
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddresses.forString(LOOPBACK), port), 0);
    } catch (IOException | IllegalArgumentException e) {
      throw new InputException(
          "Cannot listen on port %s (%s); give another --port, or none."
              .formatted(port, e.getMessage()),
          e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  /** With the token. */
  public String address() {
    return "http://" + LOOPBACK + ":" + server.getAddress().getPort() + prefix;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = answer(exchange);
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type() + "; charset=utf-8");
      headers.set("Cache-Control", "no-store");
      headers.set("Referrer-Policy", "same-origin");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("X-Frame-Options", "DENY");
      byte[] body = reply.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(reply.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    if (!isFromOwnPage(exchange.getRequestHeaders())) {
      return Reply.text(HTTP_FORBIDDEN, "The dashboard answers only its own page, on loopback.");
    }
    String path = Objects.requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
    String given = path.substring(0, Math.min(path.length(), prefix.length()));
    if (!MessageDigest.isEqual(prefix.getBytes(UTF_8), given.getBytes(UTF_8))) {
      return Reply.text(HTTP_FORBIDDEN, "Open the whole address that `caucus view` printed.");
    }
    try {
      return route(exchange.getRequestMethod() + " " + path.substring(prefix.length()), exchange);
    } catch (InputException e) {
      return Reply.text(HTTP_BAD_REQUEST, String.valueOf(e.getMessage()));
    }
  }

  private boolean isFromOwnPage(Headers headers) {
    int port = server.getAddress().getPort();
    String host = String.join(",", headers.getOrDefault("Host", List.of()));
    List<String> origins = headers.getOrDefault("Origin", List.of());
    return List.of(LOOPBACK + ":" + port, "localhost:" + port).contains(host)
        && origins.stream().allMatch(("http://" + host)::equals);
  }

  private Reply route(String request, HttpExchange exchange) throws IOException {
    if (request.startsWith(TRACES)) {
      return actions
          .tracePage(request.substring(TRACES.length()))
          .map(Reply::html)
          .orElse(Reply.text(HTTP_NOT_FOUND, "That trace is no longer kept; run it again."));
    }
    return switch (request) {
      case "GET " -> Reply.html(Page.DASHBOARD.html(Actions.algorithms()));
      case "GET state" -> Reply.json(state.get());
      case "POST action" -> Reply.json(actions.perform(action(exchange)));
      default -> Reply.text(HTTP_NOT_FOUND, "The dashboard has no such page.");
    };
  }

  private static Action action(HttpExchange exchange) throws IOException {
    try {
      byte[] body = exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES);
      return Optional.ofNullable(Page.JSON.readValue(body, Action.class))
          .orElseThrow(() -> new InputException(NOT_AN_ACTION));
    } catch (JsonProcessingException e) {
      throw new InputException(NOT_AN_ACTION, e);
    }
  }

  private static String newToken() {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    return HexFormat.of().formatHex(token);
  }
}
