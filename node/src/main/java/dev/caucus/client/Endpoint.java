package dev.caucus.client;

import dev.caucus.v1.AcquireRequest;
import dev.caucus.v1.AcquireResponse;
import dev.caucus.v1.WatchLeaderResponse;
import io.grpc.stub.StreamObserver;

/**
 * A way to one node. It is used on the client's loop and answers there, but never from inside a
 * call to it. Its {@code toString} names it for people.
 */
interface Endpoint {
  /** An error sent to the result cancels the call. */
  StreamObserver<AcquireRequest> acquire(StreamObserver<AcquireResponse> responses);

  /** Returns what cancels the call. */
  Runnable watchLeader(StreamObserver<WatchLeaderResponse> responses);
}
