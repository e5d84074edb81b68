package dev.caucus.locks;

import dev.caucus.transport.Loop;
import dev.caucus.v1.AcquireRequest;
import dev.caucus.v1.AcquireResponse;
import dev.caucus.v1.LocksGrpc;
import dev.caucus.v1.WatchLeaderRequest;
import dev.caucus.v1.WatchLeaderResponse;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import org.jspecify.annotations.Nullable;

/** The applications' gRPC service. */
final class LocksService extends LocksGrpc.LocksImplBase {
  private static final int REQUESTS_PER_TURN = 64;

  private final LockServer server;
  private final Loop loop;

  LocksService(LockServer server, Loop loop) {
    this.server = server;
    this.loop = loop;
  }

  @Override
  public StreamObserver<AcquireRequest> acquire(StreamObserver<AcquireResponse> responses) {
    PacedCall call = new PacedCall((ServerCallStreamObserver<AcquireResponse>) responses);
    try {
      call.begin(server.acquire(responses));
    } catch (StatusRuntimeException refusal) {
      responses.onError(refusal);
    }
    return call;
  }

  @Override
  public void watchLeader(
      WatchLeaderRequest request, StreamObserver<WatchLeaderResponse> responses) {
    var call = (ServerCallStreamObserver<WatchLeaderResponse>) responses;
    try {
      call.setOnCancelHandler(server.watchLeader(call, call::isReady));
    } catch (StatusRuntimeException refusal) {
      responses.onError(refusal);
    }
  }

  /**
   * Reads requests a few at a time, so that a burst cannot delay the node's leases, and only while
   * the client reads its answers, so that they cannot pile up.
   */
  private final class PacedCall implements StreamObserver<AcquireRequest> {
    private final ServerCallStreamObserver<AcquireResponse> call;
    private @Nullable StreamObserver<AcquireRequest> session;
    private int expected;

    PacedCall(ServerCallStreamObserver<AcquireResponse> call) {
      this.call = call;
      call.disableAutoRequest();
      // Without a handler, gRPC throws at whoever answers a cancelled call.
      call.setOnCancelHandler(() -> {});
      call.setOnReadyHandler(this::readOn);
    }

    void begin(StreamObserver<AcquireRequest> admitted) {
      session = admitted;
      loop.execute(this::readOn);
    }

    private void readOn() {
      if (expected == 0 && call.isReady()) {
        expected = REQUESTS_PER_TURN;
        call.request(REQUESTS_PER_TURN);
      }
    }

    @Override
    public void onNext(AcquireRequest request) {
      if (session != null) {
        session.onNext(request);
      }
      if (--expected == 0) {
        // An alarm, unlike a task, lets the loop read its sockets first.
        loop.after(0, this::readOn);
      }
    }

    @Override
    public void onError(Throwable cause) {
      if (session != null) {
        session.onError(cause);
      }
    }

    @Override
    public void onCompleted() {
      if (session != null) {
        session.onCompleted();
      }
    }
  }
}
