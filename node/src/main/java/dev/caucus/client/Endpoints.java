package dev.caucus.client;

import dev.caucus.transport.Address;
import dev.caucus.transport.Dialer;
import io.grpc.Status;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslHandshakeTimeoutException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;

/** The nodes that a client may ask, in order of preference, and what last went wrong with each. */
final class Endpoints {
  /** The pause after every node has been tried. */
  static final long ROUND_PAUSE_NANOS = 250_000_000;

  private final Dialer dialer;
  private final List<Endpoint> given;
  private final boolean pinned;
  private final Map<Endpoint, String> problems = new LinkedHashMap<>();
  private List<Endpoint> all;

  /**
   * @param pinned whether waiters stay at the first node even while it cannot grant
   */
  Endpoints(Dialer dialer, List<Endpoint> given, boolean pinned) {
    this.dialer = dialer;
    this.given = given;
    this.pinned = pinned;
    all = given;
  }

  int size() {
    return all.size();
  }

  /** Counts round and round. */
  Endpoint get(int turn) {
    return all.get(Math.floorMod(turn, all.size()));
  }

  /** Whether a waiter has nothing to gain by leaving this node while it answers. */
  boolean isWorthWaitingAt(Endpoint endpoint) {
    return all.size() == 1 || (pinned && endpoint.equals(all.getFirst()));
  }

  /** The voters come after the endpoints that were given, and replace those learnt before. */
  void learn(List<String> voters) {
    List<Endpoint> known = new ArrayList<>(given);
    for (String voter : voters) {
      Endpoint endpoint = new RemoteEndpoint(dialer, Address.parse(voter));
      if (!known.contains(endpoint)) {
        known.add(endpoint);
      }
    }
    all = known;
    problems.keySet().retainAll(all);
  }

  void blame(Endpoint endpoint, String problem) {
    problems.put(endpoint, problem);
  }

  void forgive() {
    problems.clear();
  }

  /** A sentence on why no node serves. */
  String trouble() {
    String causes =
        problems.entrySet().stream()
            .map(problem -> problem.getKey() + ": " + problem.getValue())
            .collect(Collectors.joining("; "));
    return "No node can grant permits (%s). Check the endpoints and `caucus status`."
        .formatted(causes.isEmpty() ? "none has answered" : causes);
  }

  /** Why a call ended, as a clause. */
  static String describe(Throwable failure) {
    Status status = Status.fromThrowable(failure);
    Throwable root = null;
    for (Throwable cause = status.getCause(); cause != null; cause = cause.getCause()) {
      if (cause instanceof SSLException && !(cause instanceof SslHandshakeTimeoutException)) {
        return "TLS failed, so these credentials may be another cluster's";
      }
      root = cause;
    }
    String detail = root == null ? status.getDescription() : root.getMessage();
    return clause(Objects.requireNonNullElse(detail, "the connection ended"));
  }

  static String clause(String sentence) {
    return sentence.endsWith(".") ? sentence.substring(0, sentence.length() - 1) : sentence;
  }
}
