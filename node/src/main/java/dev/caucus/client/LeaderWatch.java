package dev.caucus.client;

import com.google.common.util.concurrent.MoreExecutors;
import dev.caucus.transport.Loop;
import dev.caucus.v1.WatchLeaderResponse;
import io.grpc.stub.StreamObserver;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows the cluster's leader through one node, and through the next when that one fails. */
public final class LeaderWatch implements AutoCloseable {
  private static final long GREETING_LIMIT_NANOS = 3_000_000_000L;

  private final Mailbox mailbox;
  private final Endpoints endpoints;
  private final Consumer<Optional<Leader>> listener;
  private final Consumer<LeaderWatch> onClose;
  private final Executor inOrder = MoreExecutors.newSequentialExecutor(Callbacks.POOL);

  private @Nullable Call call;
  private Loop.@Nullable Alarm moveOn;
  private int turn;
  private int failuresInARow;
  private boolean hasReported;
  private volatile @Nullable Leader leader;
  private volatile boolean closed;

  LeaderWatch(
      Mailbox mailbox,
      Endpoints endpoints,
      Consumer<Optional<Leader>> listener,
      Consumer<LeaderWatch> onClose) {
    this.mailbox = mailbox;
    this.endpoints = endpoints;
    this.listener = listener;
    this.onClose = onClose;
  }

  /** The latest that the listener has been, or is about to be, given. */
  public Optional<Leader> leader() {
    return Optional.ofNullable(leader);
  }

  @Override
  public void close() {
    closed = true;
    onClose.accept(this);
    mailbox.post(this::hangUp);
  }

  void dial() {
    hangUp();
    if (!closed) {
      call = new Call(endpoints.get(turn++));
      moveOnAfter(GREETING_LIMIT_NANOS, this::onSilence);
    }
  }

  private void hangUp() {
    if (moveOn != null) {
      moveOn.cancel();
    }
    if (call != null) {
      call.cancel.run();
      call = null;
    }
  }

  private void moveOnAfter(long delayNanos, Runnable how) {
    if (moveOn != null) {
      moveOn.cancel();
    }
    moveOn = mailbox.loop().after(delayNanos, how);
  }

  private void onSilence() {
    report(null);
    dial();
  }

  private void onFailure() {
    if (++failuresInARow % endpoints.size() == 0) {
      report(null);
      moveOnAfter(Endpoints.ROUND_PAUSE_NANOS, this::dial);
    } else {
      dial();
    }
  }

  private void report(@Nullable Leader latest) {
    Optional<Leader> news = Optional.ofNullable(latest);
    if (hasReported && news.equals(leader())) {
      return;
    }
    hasReported = true;
    leader = latest;
    inOrder.execute(
        () -> {
          if (!closed) {
            listener.accept(news);
          }
        });
  }

  private final class Call implements StreamObserver<WatchLeaderResponse> {
    private final Runnable cancel;

    Call(Endpoint endpoint) {
      cancel = endpoint.watchLeader(this);
    }

    @Override
    public void onNext(WatchLeaderResponse news) {
      if (call == this) {
        failuresInARow = 0;
        report(
            news.getLeader().isEmpty()
                ? null
                : new Leader(news.getLeader(), news.getTerm(), news.getAddress()));
        moveOnAfter(news.getLeaseNanos() * 3 / 2, LeaderWatch.this::onSilence);
      }
    }

    @Override
    public void onError(Throwable cause) {
      onCompleted();
    }

    @Override
    public void onCompleted() {
      if (call == this) {
        onFailure();
      }
    }
  }
}
