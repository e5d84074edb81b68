package dev.caucus.transport;

import dev.caucus.credentials.Credentials;
import dev.caucus.machine.InputException;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.netty.handler.ssl.ClientAuth;
import io.grpc.netty.shaded.io.netty.handler.ssl.DelegatingSslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;

/** Mutual TLS 1.3, trusting the cluster's own authority and no other. */
final class Tls {
  /** The server name that a link for runs asks for. No certificate needs to bear it. */
  static final String RUNS_NAME = "runs.caucus";

  // gRPC announces at INFO, on standard error, whether epoll is there. The field keeps the logger,
  // and so its level, from being collected.
  private static final Logger EPOLL_NOTICE =
      Logger.getLogger("io.grpc.netty.shaded.io.grpc.netty.TcpMetrics");

  static {
    EPOLL_NOTICE.setLevel(Level.WARNING);
  }

  private Tls() {}

  static SslContext forClient(Credentials credentials) {
    try {
      return build(
          SslContextBuilder.forClient()
              .keyManager(credentials.key(), credentials.certificate())
              .trustManager(MemberCheck.trusting(credentials.authority())));
    } catch (IOException | GeneralSecurityException e) {
      throw unusable(e);
    }
  }

  static SslContext askingForRuns(SslContext client) {
    return new DelegatingSslContext(client) {
      @Override
      protected void initEngine(SSLEngine engine) {
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setServerNames(List.of(new SNIHostName(RUNS_NAME)));
        engine.setSSLParameters(parameters);
      }
    };
  }

  static SslContext forServer(Credentials credentials) {
    try {
      return build(
          SslContextBuilder.forServer(credentials.key(), credentials.certificate())
              .clientAuth(ClientAuth.REQUIRE)
              .trustManager(credentials.authority()));
    } catch (SSLException e) {
      throw unusable(e);
    }
  }

  private static SslContext build(SslContextBuilder builder) throws SSLException {
    return GrpcSslContexts.configure(builder).protocols("TLSv1.3").build();
  }

  private static InputException unusable(Exception cause) {
    return new InputException(
        "TLS cannot use these credentials (%s); make them with `caucus credentials`."
            .formatted(cause.getMessage()),
        cause);
  }
}
