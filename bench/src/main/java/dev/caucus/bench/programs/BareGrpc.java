package dev.caucus.bench.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caucus.credentials.Credentials;
import dev.caucus.v1.Envelope;
import dev.caucus.v1.Frame;
import dev.caucus.v1.PeerGrpc;
import dev.caucus.v1.Receipt;
import io.grpc.ManagedChannel;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.handler.ssl.ClientAuth;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import javax.net.ssl.SSLException;

/**
 * The floors: gRPC with mutual TLS on one event loop, and none of Caucus but its certificates and
 * message types. Given a bundle and a port, it makes one call there. Given a port of its own too,
 * it is a link in a ring, and sends a message on as many hops as each line of its input says.
 */
public final class BareGrpc {
  private static final int WINDOW_BYTES = 1 << 20;

  private final EventLoopGroup loop = new NioEventLoopGroup(1);
  private final Credentials bundle;
  private final ManagedChannel next;

  private BareGrpc(Credentials bundle, String port) throws SSLException {
    this.bundle = bundle;
    next =
        NettyChannelBuilder.forAddress(socket(port))
            .sslContext(
                tls(SslContextBuilder.forClient().keyManager(bundle.key(), bundle.certificate())))
            .overrideAuthority("caucus")
            .eventLoopGroup(loop)
            .channelType(NioSocketChannel.class)
            .flowControlWindow(WINDOW_BYTES)
            .directExecutor()
            .disableRetry()
            .build();
  }

  public static void main(String[] arguments) throws IOException {
    // Netty would read the files with Bouncy Castle, whose signed jar is slow to open.
    Credentials bundle = Credentials.load(Path.of(arguments[0]));
    BareGrpc bare = new BareGrpc(bundle, arguments[1]);
    if (arguments.length == 2) {
      HealthCheckRequest request = HealthCheckRequest.getDefaultInstance();
      System.out.println(HealthGrpc.newBlockingStub(bare.next).check(request).getStatus());
    } else {
      bare.relay(arguments[2]);
    }
    // An exit would wait for the loop's thread, which is in native code.
    bare.loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly(1_000);
    System.exit(0);
  }

  private void relay(String port) throws IOException {
    StreamObserver<Frame> onward =
        PeerGrpc.newStub(next).withWaitForReady().link(new Listener<>(receipt -> {}));
    LongConsumer pass =
        hops -> {
          if (hops == 0) {
            System.out.println("arrived " + System.nanoTime());
          } else {
            Envelope.Builder envelope = Envelope.newBuilder().setDepth(hops - 1);
            onward.onNext(Frame.newBuilder().addEnvelopes(envelope).build());
          }
        };
    NettyServerBuilder.forAddress(socket(port))
        .sslContext(
            tls(
                SslContextBuilder.forServer(bundle.key(), bundle.certificate())
                    .clientAuth(ClientAuth.REQUIRE)))
        .bossEventLoopGroup(loop)
        .workerEventLoopGroup(loop)
        .channelType(NioServerSocketChannel.class)
        .flowControlWindow(WINDOW_BYTES)
        .directExecutor()
        .addService(
            new PeerGrpc.PeerImplBase() {
              @Override
              public StreamObserver<Frame> link(StreamObserver<Receipt> receipts) {
                return new Listener<>(frame -> pass.accept(frame.getEnvelopes(0).getDepth()));
              }
            })
        .build()
        .start();
    for (Scanner in = new Scanner(System.in, UTF_8); in.hasNextLong(); ) {
      long hops = in.nextLong();
      loop.execute(() -> pass.accept(hops));
    }
  }

  private SslContext tls(SslContextBuilder builder) throws SSLException {
    return GrpcSslContexts.configure(builder).trustManager(bundle.authority()).build();
  }

  private static InetSocketAddress socket(String port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
  }

  private record Listener<T>(Consumer<T> consumer) implements StreamObserver<T> {
    @Override
    public void onNext(T message) {
      consumer.accept(message);
    }

    @Override
    public void onError(Throwable cause) {
      System.err.println(cause);
    }

    @Override
    public void onCompleted() {}
  }
}
