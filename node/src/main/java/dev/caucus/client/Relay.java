package dev.caucus.client;

import io.grpc.stub.StreamObserver;
import java.util.concurrent.Executor;

/** Passes a call's responses on through executors that keep their order. */
record Relay<T>(StreamObserver<T> target, Executor responses, Executor endings)
    implements StreamObserver<T> {
  @Override
  public void onNext(T response) {
    responses.execute(() -> target.onNext(response));
  }

  @Override
  public void onError(Throwable cause) {
    endings.execute(() -> target.onError(cause));
  }

  @Override
  public void onCompleted() {
    endings.execute(target::onCompleted);
  }
}
