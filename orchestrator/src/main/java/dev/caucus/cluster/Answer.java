package dev.caucus.cluster;

import com.google.common.base.Throwables;
import dev.caucus.v1.Description;
import io.grpc.Status;
import io.grpc.netty.shaded.io.netty.channel.ConnectTimeoutException;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslHandshakeTimeoutException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * What came of asking a process to describe itself.
 *
 * @param description present exactly if the state is {@link State#UP}
 * @param problem otherwise why not, as the rest of a sentence about the process
 */
public record Answer(State state, @Nullable Description description, String problem) {
  static final Answer PAUSED = unreachable("is paused");
  static final Answer SILENT = unreachable("does not answer");
  static final Answer NOT_RUNNING = new Answer(State.DOWN, null, "is not running");
  static final Answer DISTRUSTED = unreachable("has the credentials of another cluster");
  static final Answer FORBIDDEN =
      unreachable("needs the operators' credentials, not an application's");

  public enum State {
    UP,
    DOWN,
    UNREACHABLE
  }

  static Answer of(Description description) {
    return new Answer(State.UP, description, "");
  }

  static Answer of(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof ConnectException && !(cause instanceof ConnectTimeoutException)) {
        return NOT_RUNNING;
      } else if (cause instanceof UnknownHostException) {
        return new Answer(State.DOWN, null, "has a host name that does not resolve");
      } else if (cause instanceof SslHandshakeTimeoutException) {
        return SILENT;
      } else if (cause instanceof SSLHandshakeException) {
        return DISTRUSTED;
      }
    }
    return Status.fromThrowable(failure).getCode() == Status.Code.PERMISSION_DENIED
        ? FORBIDDEN
        : SILENT;
  }

  static Answer unreachable(String problem) {
    return new Answer(State.UNREACHABLE, null, problem);
  }

  /** Whether asking again is of no use with these credentials. */
  boolean refusesCredentials() {
    return equals(DISTRUSTED) || equals(FORBIDDEN);
  }
}
