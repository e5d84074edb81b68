package dev.caucus.client;

import dev.caucus.locks.LockServer;
import dev.caucus.v1.AcquireRequest;
import dev.caucus.v1.AcquireResponse;
import dev.caucus.v1.WatchLeaderResponse;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;

/** A node that shares the client's loop, and is reached by plain method calls. */
record LocalEndpoint(LockServer server, Mailbox mailbox) implements Endpoint {
  @Override
  public StreamObserver<AcquireRequest> acquire(StreamObserver<AcquireResponse> responses) {
    StreamObserver<AcquireResponse> relay = relay(responses);
    try {
      return server.acquire(relay);
    } catch (StatusRuntimeException refusal) {
      relay.onError(refusal);
      return new Refused();
    }
  }

  @Override
  public Runnable watchLeader(StreamObserver<WatchLeaderResponse> responses) {
    StreamObserver<WatchLeaderResponse> relay = relay(responses);
    try {
      return server.watchLeader(relay, () -> true);
    } catch (StatusRuntimeException refusal) {
      relay.onError(refusal);
      return () -> {};
    }
  }

  private <T> StreamObserver<T> relay(StreamObserver<T> responses) {
    return new Relay<>(responses, mailbox::postAnswer, mailbox::postAnswer);
  }

  @Override
  public String toString() {
    return "the embedded node";
  }

  /** The requests of a call that never began. */
  private static final class Refused implements StreamObserver<AcquireRequest> {
    @Override
    public void onNext(AcquireRequest request) {}

    @Override
    public void onError(Throwable cause) {}

    @Override
    public void onCompleted() {}
  }
}
