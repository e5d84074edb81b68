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
import io.grpc.netty.shaded.io.netty.channel.ChannelFactory;
import io.grpc.netty.shaded.io.netty.channel.ServerChannel;
import io.grpc.netty.shaded.io.netty.channel.local.LocalAddress;
import io.grpc.netty.shaded.io.netty.channel.local.LocalServerChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A process's two mutual TLS servers, which share a port and check each caller's role. Each has a
 * loop, on which its connections are read and its handlers run.
 */
public final class Servers implements AutoCloseable {
  private static final String OPEN_TO_APPLICATIONS = "caucus.v1.Locks";
  // Only reaps connections whose other end has vanished: leases do the urgent detecting.
  private static final int KEEPALIVE_SECONDS = 120;

  private final Server main;
  private final Server runs;

  /** What one of the servers offers, and where. */
  public record Offer(Loop loop, List<BindableService> services) {}

  /**
   * The second offer is for callers that dial {@link Dialer#forRuns}.
   *
   * @throws InputException if the address cannot be listened on
   */
  public Servers(Address listen, Credentials credentials, Offer forAll, Offer forRuns) {
    InetSocketAddress socket = new InetSocketAddress(listen.host(), listen.port());
    if (socket.isUnresolved()) {
      throw new InputException(
          "No host is named %s; listen on one of this machine's addresses."
              .formatted(listen.host()));
    }
    SslContext tls = Tls.forServer(credentials);
    ServerChannel runsListener = new LocalServerChannel();
    ChannelFactory<ServerChannel> listener =
        () -> {
          ServerChannel channel = new NioServerSocketChannel();
          channel.pipeline().addLast(new ConnectionSorter(runsListener));
          return channel;
        };
    try {
      runs = start(LocalAddress.ANY, () -> runsListener, forAll.loop(), tls, forRuns);
      main = start(socket, listener, forAll.loop(), tls, forAll);
    } catch (IOException e) {
      throw new InputException(
          "Cannot listen on %s (%s); give a free port on one of this machine's addresses."
              .formatted(listen, Objects.requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
  }

  public int port() {
    return main.getPort();
  }

  @Override
  public void close() {
    main.shutdownNow();
    runs.shutdownNow();
  }

  private static Server start(
      SocketAddress address,
      ChannelFactory<ServerChannel> listener,
      Loop listening,
      SslContext tls,
      Offer offer)
      throws IOException {
    NettyServerBuilder builder =
        NettyServerBuilder.forAddress(address)
            .sslContext(tls)
            .bossEventLoopGroup(listening.eventLoop())
            .workerEventLoopGroup(offer.loop().eventLoop())
            .channelFactory(listener)
            .flowControlWindow(Dialer.WINDOW_BYTES)
            .keepAliveTime(KEEPALIVE_SECONDS, TimeUnit.SECONDS)
            .keepAliveTimeout(KEEPALIVE_SECONDS, TimeUnit.SECONDS)
            .permitKeepAliveTime(0, TimeUnit.SECONDS)
            .permitKeepAliveWithoutCalls(true)
            .directExecutor()
            .intercept(new RoleCheck());
    offer.services().forEach(builder::addService);
    return builder.build().start();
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
