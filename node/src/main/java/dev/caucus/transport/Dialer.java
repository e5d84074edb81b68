package dev.caucus.transport;

import dev.caucus.credentials.Credentials;
import io.grpc.ManagedChannel;
import io.grpc.NameResolverRegistry;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;

/** Opens mutual TLS channels that share one loop, on which their callbacks run. */
public final class Dialer implements AutoCloseable {
  /** Fixed, because gRPC's own tuning of the window answers each message with a ping. */
  static final int WINDOW_BYTES = 1 << 20;

  // Under a second, so that a host that was unreachable is tried again soon after it returns.
  private static final int CONNECT_TIMEOUT_MILLIS = 700;

  static {
    NameResolverRegistry.getDefaultRegistry().register(new AddressResolver.Provider());
  }

  private final SslContext tls;
  private final Loop loop;

  public Dialer(Credentials credentials) {
    this(Tls.forClient(credentials), new Loop("caucus-client"));
  }

  private Dialer(SslContext tls, Loop loop) {
    this.tls = tls;
    this.loop = loop;
  }

  /** Its channels use that loop, and reach the other end's server for runs. */
  public Dialer forRuns(Loop runLoop) {
    return new Dialer(Tls.askingForRuns(tls), runLoop);
  }

  public static Dialer on(Loop loop, Credentials credentials) {
    return new Dialer(Tls.forClient(credentials), loop);
  }

  public Loop loop() {
    return loop;
  }

  /**
   * Never blocks, and connects at the first call. After a failure gRPC backs off for up to two
   * minutes, so to try again soon, shut the channel down and dial anew.
   */
  public ManagedChannel dial(Address address) {
    return NettyChannelBuilder.forTarget(AddressResolver.target(address))
        .sslContext(tls)
        .eventLoopGroup(loop.eventLoop())
        .channelType(NioSocketChannel.class)
        .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
        .flowControlWindow(WINDOW_BYTES)
        .directExecutor()
        .disableRetry()
        .build();
  }

  /** Closes the loop. Shut the channels down first. */
  @Override
  public void close() {
    loop.close();
  }
}
