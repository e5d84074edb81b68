package dev.caucus.client;

import dev.caucus.transport.Address;
import dev.caucus.transport.Dialer;
import dev.caucus.v1.AcquireRequest;
import dev.caucus.v1.AcquireResponse;
import dev.caucus.v1.LocksGrpc;
import dev.caucus.v1.WatchLeaderRequest;
import dev.caucus.v1.WatchLeaderResponse;
import io.grpc.ManagedChannel;
import io.grpc.stub.StreamObserver;

/** A node over gRPC. Each call has a channel of its own, so it never meets gRPC's long back-off. */
record RemoteEndpoint(Dialer dialer, Address address) implements Endpoint {
  @Override
  public StreamObserver<AcquireRequest> acquire(StreamObserver<AcquireResponse> responses) {
    ManagedChannel channel = dialer.dial(address);
    return LocksGrpc.newStub(channel).acquire(relay(responses, channel));
  }

  @Override
  public Runnable watchLeader(StreamObserver<WatchLeaderResponse> responses) {
    ManagedChannel channel = dialer.dial(address);
    LocksGrpc.newStub(channel)
        .watchLeader(WatchLeaderRequest.getDefaultInstance(), relay(responses, channel));
    return channel::shutdownNow;
  }

  private <T> StreamObserver<T> relay(StreamObserver<T> responses, ManagedChannel channel) {
    return new Relay<>(
        responses,
        dialer.loop()::enter,
        ending -> {
          dialer.loop().execute(ending);
          dialer.loop().execute(channel::shutdownNow);
        });
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
