package dev.caucus.transport;

import io.grpc.Status;
import io.grpc.netty.shaded.io.netty.channel.ConnectTimeoutException;
import java.net.ConnectException;
import java.nio.channels.ClosedChannelException;
import java.util.Objects;

/**
 * Why a link is down. Messages that were on it may be lost.
 *
 * @param crashed the peer's host closed or refused the connection, so its process is gone
 */
public record Outage(String reason, boolean crashed) {
  static Outage of(Status status, boolean wasConnected) {
    Throwable cause = status.getCause();
    if (cause instanceof ConnectTimeoutException) {
      return new Outage("its host does not answer", false);
    }
    if (wasConnected || cause instanceof ClosedChannelException) {
      return new Outage("its connection closed", true);
    }
    if (cause instanceof ConnectException) {
      return new Outage("nothing listens at its address", true);
    }
    String description = Objects.requireNonNullElse(status.getDescription(), status.toString());
    return new Outage(cause == null ? description : description + ": " + cause.getMessage(), false);
  }
}
