package dev.caucus.transport;

import dev.caucus.v1.Frame;
import dev.caucus.v1.Hello;
import dev.caucus.v1.PeerGrpc;
import dev.caucus.v1.Receipt;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;

/** One channel with one stream on it. It is never reused, so gRPC's back-off never applies. */
final class Connection {
  private final ManagedChannel channel;
  private final ClientCall<Frame, Receipt> call;
  private boolean closed;

  /** Called on the loop, and not after {@link #close}. */
  interface Listener {
    void onReceipt(Connection connection, Receipt receipt);

    void onWritable();

    void onClosed(Connection connection, Status status);
  }

  Connection(Dialer dialer, Address address, Hello hello, Listener listener) {
    channel = dialer.dial(address);
    call = newCall(channel);
    Loop loop = dialer.loop();
    call.start(
        new ClientCall.Listener<>() {
          @Override
          public void onMessage(Receipt receipt) {
            tell(loop, () -> listener.onReceipt(Connection.this, receipt));
          }

          @Override
          public void onReady() {
            tell(loop, listener::onWritable);
          }

          @Override
          public void onClose(Status status, Metadata trailers) {
            tell(loop, () -> listener.onClosed(Connection.this, status));
          }
        },
        new Metadata());
    call.request(Integer.MAX_VALUE);
    call.sendMessage(Frame.newBuilder().setHello(hello).build());
  }

  /** A call that is made while another is being served would be cancelled with it. */
  private static ClientCall<Frame, Receipt> newCall(ManagedChannel channel) {
    Context served = Context.ROOT.attach();
    try {
      return channel.newCall(PeerGrpc.getLinkMethod(), CallOptions.DEFAULT);
    } finally {
      Context.ROOT.detach(served);
    }
  }

  boolean isWritable() {
    return call.isReady();
  }

  void write(Frame frame) {
    call.sendMessage(frame);
  }

  void close() {
    closed = true;
    channel.shutdownNow();
  }

  // Always as a task of its own: gRPC may call back from another thread, or from inside a write.
  private void tell(Loop loop, Runnable news) {
    loop.execute(
        () -> {
          if (!closed) {
            news.run();
          }
        });
  }
}
