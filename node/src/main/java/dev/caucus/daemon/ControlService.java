package dev.caucus.daemon;

import dev.caucus.machine.InputException;
import dev.caucus.store.StorageException;
import dev.caucus.v1.AssignRequest;
import dev.caucus.v1.ControlGrpc;
import dev.caucus.v1.CutRequest;
import dev.caucus.v1.DescribeRequest;
import dev.caucus.v1.Description;
import dev.caucus.v1.Done;
import dev.caucus.v1.Event;
import dev.caucus.v1.EventsRequest;
import dev.caucus.v1.NudgeRequest;
import dev.caucus.v1.PrepareRequest;
import dev.caucus.v1.ReadRequest;
import dev.caucus.v1.Reading;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** The orchestrator's calls, each passed to the thread that owns what it asks about. */
final class ControlService extends ControlGrpc.ControlImplBase {
  private static final Done DONE = Done.getDefaultInstance();

  private final Node node;

  ControlService(Node node) {
    this.node = node;
  }

  @Override
  public void describe(DescribeRequest request, StreamObserver<Description> out) {
    answer(out, CompletableFuture.completedFuture(node.describe(request.getWithMembership())));
  }

  @Override
  public void watch(DescribeRequest request, StreamObserver<Description> out) {
    node.board()
        .watch(
            (ServerCallStreamObserver<Description>) out,
            () -> node.describe(request.getWithMembership()));
  }

  @Override
  public void assign(AssignRequest request, StreamObserver<Description> out) {
    answer(
        out,
        node.assign(request.getName(), request.getMembership())
            .thenApply(done -> node.describe(false)));
  }

  @Override
  public void events(EventsRequest request, StreamObserver<Event> out) {
    node.log().stream((ServerCallStreamObserver<Event>) out, request.getFollow());
  }

  @Override
  public void cut(CutRequest request, StreamObserver<Done> out) {
    answer(
        out,
        CompletableFuture.runAsync(() -> node.cut(request), Runnable::run).thenApply(done -> DONE));
  }

  @Override
  public void prepare(PrepareRequest request, StreamObserver<Done> out) {
    answer(
        out,
        CompletableFuture.completedFuture(request)
            .thenComposeAsync(node.runs()::prepare, node.runs().loop())
            .thenApply(linked -> DONE));
  }

  @Override
  public void nudge(NudgeRequest request, StreamObserver<Done> out) {
    answer(
        out,
        askRuns(
            runs -> {
              runs.nudge(request);
              return DONE;
            }));
  }

  @Override
  public void read(ReadRequest request, StreamObserver<Reading> out) {
    answer(out, askRuns(runs -> runs.read(request)));
  }

  private <T> CompletableFuture<T> askRuns(Function<Runs, T> question) {
    return CompletableFuture.supplyAsync(() -> question.apply(node.runs()), node.runs().loop());
  }

  private static <T> void answer(StreamObserver<T> out, CompletableFuture<T> result) {
    // With a handler, answering a caller that has gone is no error.
    ((ServerCallStreamObserver<T>) out).setOnCancelHandler(() -> {});
    var unused =
        result.whenComplete(
            (value, failure) -> {
              if (failure == null) {
                out.onNext(value);
                out.onCompleted();
              } else {
                out.onError(refusal(failure).asRuntimeException());
              }
            });
  }

  private static Status refusal(Throwable failure) {
    return switch (failure) {
      case CompletionException wrapper when wrapper.getCause() != null ->
          refusal(wrapper.getCause());
      case StatusRuntimeException refused -> refused.getStatus();
      case InputException bad -> Status.FAILED_PRECONDITION.withDescription(bad.getMessage());
      case StorageException disk -> Status.FAILED_PRECONDITION.withDescription(disk.getMessage());
      default -> Status.INTERNAL.withDescription("It threw " + failure + ".");
    };
  }
}
