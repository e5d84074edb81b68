package dev.caucus.transport;

import dev.caucus.credentials.Credentials;
import dev.caucus.credentials.Role;
import dev.caucus.machine.InputException;
import io.grpc.BindableService;
import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** Starts a mutual TLS server whose handlers run on a loop, and that checks each caller's role. */
public final class Servers {
  private static final String OPEN_TO_APPLICATIONS = "caucus.v1.Locks";
  // Only reaps connections whose other end has vanished: leases do the urgent detecting.
  private static final int KEEPALIVE_SECONDS = 120;

  private Servers() {}

  /** Throws {@link InputException} if the address cannot be listened on. */
  public static Server start(
      Address listen, Credentials credentials, Loop loop, List<BindableService> services) {
    InetSocketAddress socket = new InetSocketAddress(listen.host(), listen.port());
    if (socket.isUnresolved()) {
      throw new InputException(
          "No host is named %s; listen on one of this machine's addresses."
              .formatted(listen.host()));
    }
    NettyServerBuilder builder =
        NettyServerBuilder.forAddress(socket)
            .sslContext(Tls.forServer(credentials))
            .bossEventLoopGroup(loop.eventLoop())
            .workerEventLoopGroup(loop.eventLoop())
            .channelType(NioServerSocketChannel.class)
            .flowControlWindow(Dialer.WINDOW_BYTES)
            .keepAliveTime(KEEPALIVE_SECONDS, TimeUnit.SECONDS)
            .keepAliveTimeout(KEEPALIVE_SECONDS, TimeUnit.SECONDS)
            .permitKeepAliveTime(0, TimeUnit.SECONDS)
            .permitKeepAliveWithoutCalls(true)
            .directExecutor()
            .intercept(new RoleCheck());
    services.forEach(builder::addService);
    try {
      return builder.build().start();
    } catch (IOException e) {
      throw new InputException(
          "Cannot listen on %s (%s); give a free port on one of this machine's addresses."
              .formatted(listen, Objects.requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
  }

  private static final class RoleCheck implements ServerInterceptor {
    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
      if (OPEN_TO_APPLICATIONS.equals(call.getMethodDescriptor().getServiceName())
          || isMember(call.getAttributes().get(Grpc.TRANSPORT_ATTR_SSL_SESSION))) {
        return next.startCall(call, headers);
      }
      call.close(
          Status.PERMISSION_DENIED.withDescription(
              "An application's certificate may only lock and watch; use the bundle for operators."),
          new Metadata());
      return new ServerCall.Listener<>() {};
    }

    private static boolean isMember(@Nullable SSLSession session) {
      try {
        return session != null
            && Role.of((X509Certificate) session.getPeerCertificates()[0]) == Role.MEMBER;
      } catch (SSLPeerUnverifiedException e) {
        return false;
      }
    }
  }
}
