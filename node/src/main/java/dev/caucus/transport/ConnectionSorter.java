package dev.caucus.transport;

import io.grpc.netty.shaded.io.netty.channel.Channel;
import io.grpc.netty.shaded.io.netty.channel.ChannelHandlerContext;
import io.grpc.netty.shaded.io.netty.channel.ChannelInboundHandlerAdapter;
import io.grpc.netty.shaded.io.netty.handler.ssl.AbstractSniHandler;
import io.grpc.netty.shaded.io.netty.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Sits on the listening socket, and gives the connections that ask for {@link Tls#RUNS_NAME} to the
 * server for runs. gRPC binds a connection to a thread for good, so this must come before it.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A channel that fails any of these steps is closed.
final class ConnectionSorter extends ChannelInboundHandlerAdapter {
  /** An algorithm that never returns from a handler must not use up the node's descriptors. */
  static final int MOST_WAITING_FOR_RUNS = 256;

  private static final int MOST_HELLO_BYTES = 64 << 10;
  private static final long HELLO_TIMEOUT_MILLIS = 10_000;

  private final Channel runsListener;
  private final Semaphore roomForRuns = new Semaphore(MOST_WAITING_FOR_RUNS);

  /** That listener must be on the same loop as the one that this handler is added to. */
  ConnectionSorter(Channel runsListener) {
    this.runsListener = runsListener;
  }

  @Override
  public void channelRead(ChannelHandlerContext listener, Object accepted) {
    Channel connection = (Channel) accepted;
    connection.config().setAllocator(listener.alloc());
    connection.pipeline().addLast(new NameReader(listener));
    listener.channel().eventLoop().register(connection);
  }

  /** Holds the first bytes of a connection until its server has taken it. */
  private final class NameReader extends AbstractSniHandler<Void> {
    private final ChannelHandlerContext listener;
    private boolean sorted;
    private boolean forRuns;

    NameReader(ChannelHandlerContext listener) {
      super(MOST_HELLO_BYTES, HELLO_TIMEOUT_MILLIS);
      this.listener = listener;
    }

    @Override
    protected Future<Void> lookup(ChannelHandlerContext context, @Nullable String name) {
      return context.deregister();
    }

    @Override
    protected void onLookupComplete(
        ChannelHandlerContext context, @Nullable String name, Future<Void> deregistered) {
      Channel connection = context.channel();
      sorted = true;
      forRuns = Tls.RUNS_NAME.equals(name);
      if (!connection.isOpen() || !listener.channel().isOpen()) {
        connection.close();
      } else if (!forRuns) {
        listener.fireChannelRead(connection);
      } else if (roomForRuns.tryAcquire()) {
        runsListener.pipeline().fireChannelRead(connection);
      } else {
        connection.close();
      }
    }

    @Override
    public void channelRegistered(ChannelHandlerContext context) {
      // Once gRPC has added its handlers, the event comes round again within the call below.
      boolean taken = sorted;
      sorted = false;
      context.fireChannelRegistered();
      if (taken) {
        if (forRuns) {
          roomForRuns.release();
        }
        context.pipeline().remove(this);
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      context.close();
    }
  }
}
