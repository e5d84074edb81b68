package dev.caucus.transport;

import dev.caucus.v1.Frame;
import dev.caucus.v1.Hello;
import dev.caucus.v1.PeerGrpc;
import dev.caucus.v1.Receipt;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The receiving end of every link. It reads no further ahead of its inbox than a few frames. */
public final class PeerService extends PeerGrpc.PeerImplBase {
  private static final int FRAMES_PER_REQUEST = 16;

  private final Inbox inbox;
  private final Map<String, Source> sources = new HashMap<>();
  private long streams;

  /** The process that is being called. It is called on the server's loop. */
  public interface Inbox {
    /** Gives the reason if the caller must be turned away. */
    Optional<String> admit(Hello hello);

    Receipt receipt();

    /** Returns where the frame is handled: a task given to that runs after it. */
    Executor accept(Hello hello, Frame frame);
  }

  public PeerService(Inbox inbox) {
    this.inbox = inbox;
  }

  @Override
  public StreamObserver<Frame> link(StreamObserver<Receipt> receipts) {
    return new Stream((ServerCallStreamObserver<Receipt>) receipts);
  }

  /** One lane of one peer. */
  private static final class Source {
    long newestStream;
  }

  private final class Stream implements StreamObserver<Frame> {
    private final ServerCallStreamObserver<Receipt> receipts;
    private final long serial = ++streams;
    private @Nullable Hello hello;
    private Source source = new Source();
    private int frames;
    private boolean ended;

    Stream(ServerCallStreamObserver<Receipt> receipts) {
      this.receipts = receipts;
      receipts.setOnCancelHandler(() -> ended = true);
      receipts.disableAutoRequest();
      receipts.request(2 * FRAMES_PER_REQUEST);
    }

    @Override
    public void onNext(Frame frame) {
      if (ended) {
        return;
      }
      if (hello == null) {
        greet(frame.getHello());
        return;
      }
      // Frames that linger on a stream that the caller has replaced would break the order.
      source.newestStream = Math.max(source.newestStream, serial);
      if (source.newestStream != serial) {
        end(Status.ABORTED.withDescription("a newer stream has taken this one's place"));
        return;
      }
      if (frame.getWantsReceipt() && receipts.isReady()) {
        receipts.onNext(inbox.receipt());
      }
      Executor handler = inbox.accept(hello, frame);
      if (++frames % FRAMES_PER_REQUEST == 0) {
        handler.execute(() -> receipts.request(FRAMES_PER_REQUEST));
      }
    }

    private void greet(Hello greeting) {
      Optional<String> refusal = inbox.admit(greeting);
      if (refusal.isPresent()) {
        end(Status.FAILED_PRECONDITION.withDescription(refusal.get()));
      } else {
        hello = greeting;
        source =
            sources.computeIfAbsent(
                greeting.getLaneValue() + " " + greeting.getFrom(), key -> new Source());
        receipts.onNext(inbox.receipt());
      }
    }

    private void end(Status status) {
      ended = true;
      receipts.onError(status.asRuntimeException());
    }

    @Override
    public void onError(Throwable cause) {
      ended = true;
    }

    @Override
    public void onCompleted() {
      if (!ended) {
        ended = true;
        receipts.onCompleted();
      }
    }
  }
}
