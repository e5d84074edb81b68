package dev.caucus.client;

import dev.caucus.client.LockException.Reason;
import dev.caucus.permits.Answer;
import dev.caucus.v1.AcquireRequest;
import dev.caucus.v1.AcquireResponse;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One {@code Acquire} call to one node: it asks, renews, and notices when the node is no use. */
final class Session implements StreamObserver<AcquireResponse> {
  // Counted in ticks, not in time, so that a pause of this JVM is not blamed on the node.
  private static final int PATIENCE_TICKS = 4;

  private final Dispatcher dispatcher;
  private final Mailbox mailbox;
  private final Endpoint endpoint;
  private final StreamObserver<AcquireRequest> requests;
  private final Map<Long, Ask> waiting = new LinkedHashMap<>();

  /** Grants to some of those waiting, with too little time left to start on. */
  private final Map<Long, AcquireResponse.Granted> aged = new LinkedHashMap<>();

  /** Those of the waiting that the node has turned away for the moment. */
  private final List<Ask> askAgain = new ArrayList<>();

  private @Nullable Holdings holdings;
  private long lastHandle;
  private int silentTicks;
  private int unservedTicks;
  private boolean ticking;
  private boolean retired;
  private boolean ended;

  Session(Dispatcher dispatcher, Mailbox mailbox, Endpoint endpoint) {
    this.dispatcher = dispatcher;
    this.mailbox = mailbox;
    this.endpoint = endpoint;
    requests = endpoint.acquire(this);
  }

  Endpoint endpoint() {
    return endpoint;
  }

  // What the client wants

  void ask(Ask ask) {
    ask.session = this;
    ask.handle = ++lastHandle;
    waiting.put(ask.handle, ask);
    send(
        AcquireRequest.newBuilder()
            .setAsk(
                AcquireRequest.Ask.newBuilder()
                    .setHandle(ask.handle)
                    .setLock(ask.lock)
                    .setPermits(ask.permits)
                    .setNoWait(ask.noWait)
                    .setHost(ThisProcess.HOST)
                    .setPid(ThisProcess.PID)
                    .setStamp(System.nanoTime())));
    if (!ticking) {
      ticking = true;
      silentTicks = 0;
      unservedTicks = 0;
      mailbox.loop().after(holdings().timing().tick(), this::tick);
    }
  }

  void withdraw(Ask ask) {
    if (forget(ask.handle) != null) {
      release(ask.handle, "");
    }
  }

  /** A loss goes on record at another node if this one is not there to hear of it. */
  void release(long handle, String loss) {
    if (!loss.isEmpty() && (ended || silentTicks > PATIENCE_TICKS)) {
      dispatcher.report(loss);
    }
    send(
        AcquireRequest.newBuilder()
            .setRelease(AcquireRequest.Release.newBuilder().setHandle(handle).setLoss(loss)));
    finishIfUnused();
  }

  /** Gives up its waiters, and ends when its last permit has been released. */
  List<Ask> retire() {
    retired = true;
    List<Ask> asks = List.copyOf(waiting.values());
    asks.forEach(this::withdraw);
    finishIfUnused();
    return asks;
  }

  /** Releases nothing that may still be in use: the node waits out the deadline. */
  void finish(String reason) {
    if (ended) {
      return;
    }
    ended = true;
    if (holdings == null) {
      cancel();
    } else {
      holdings.loseAll(reason);
      requests.onCompleted();
      mailbox.loop().after(holdings.timing().lease(), this::cancel);
    }
  }

  private void finishIfUnused() {
    if (retired && waiting.isEmpty() && (holdings == null || holdings.isEmpty())) {
      finish("its session ended");
    }
  }

  private void cancel() {
    requests.onError(Status.CANCELLED.asRuntimeException());
  }

  private void tick() {
    ticking = !ended && !(waiting.isEmpty() && holdings().isEmpty());
    if (!ticking) {
      return;
    }
    mailbox.loop().after(holdings().timing().tick(), this::tick);
    renew();
    List<Ask> again = List.copyOf(askAgain);
    askAgain.clear();
    again.stream().filter(ask -> ask.session == this).forEach(this::reissue);
    if (++silentTicks > PATIENCE_TICKS) {
      dispatcher.leave(this, "it has stopped answering");
    }
  }

  private void renew() {
    send(
        AcquireRequest.newBuilder()
            .setRenew(AcquireRequest.Renew.newBuilder().setStamp(System.nanoTime())));
  }

  private void reissue(Ask ask) {
    withdraw(ask);
    ask(ask);
  }

  private @Nullable Ask forget(long handle) {
    aged.remove(handle);
    Ask ask = waiting.remove(handle);
    if (ask != null) {
      ask.session = null;
    }
    return ask;
  }

  private void send(AcquireRequest.Builder request) {
    if (!ended) {
      requests.onNext(request.build());
    }
  }

  private Holdings holdings() {
    return Objects.requireNonNull(holdings, "The node's first answer is its welcome.");
  }

  // What the node says

  @Override
  public void onNext(AcquireResponse response) {
    if (ended) {
      return;
    }
    silentTicks = 0;
    switch (response.getResponseCase()) {
      case WELCOME -> {
        holdings = new Holdings(this, mailbox, response.getWelcome());
        dispatcher.onWelcome(this, response.getWelcome());
      }
      case GRANTED -> onGranted(response.getGranted());
      case RENEWED -> onRenewed(response.getRenewed());
      case REFUSED -> onRefused(response.getRefused());
      case LOST -> onLost(response.getLost());
      case RESPONSE_NOT_SET -> {} // A later version's, which this one can do without.
    }
  }

  private void onGranted(AcquireResponse.Granted grant) {
    onServing();
    if (holdings().extend(grant.getStamp(), grant.getLeftNanos())) {
      deliver(grant);
    } else if (waiting.containsKey(grant.getHandle())) {
      aged.put(grant.getHandle(), grant);
      if (aged.size() == 1) {
        renew();
      }
    }
  }

  private void deliver(AcquireResponse.Granted grant) {
    Ask ask = forget(grant.getHandle());
    if (ask != null) {
      Permit permit = holdings().add(ask.lock, grant);
      if (!ask.result.complete(permit)) {
        // At once, since the caller's next request may be waiting in the mailbox.
        holdings().release(permit, null);
      }
    }
  }

  private void onRenewed(AcquireResponse.Renewed renewal) {
    if (holdings().extend(renewal.getStamp(), renewal.getLeftNanos())) {
      List.copyOf(aged.values()).forEach(this::deliver);
    }
    holdings().announceRenewal();
    if (renewal.getServing()) {
      onServing();
    } else {
      onNotServing();
    }
  }

  private void onServing() {
    unservedTicks = 0;
    dispatcher.onServing(this);
  }

  private void onNotServing() {
    dispatcher.onNotServing(this, ++unservedTicks > PATIENCE_TICKS);
  }

  private void onRefused(AcquireResponse.Refused refusal) {
    Ask ask = waiting.get(refusal.getHandle());
    if (ask == null) {
      return;
    }
    switch (refusal.getReason()) {
      case NOT_A_VOTER, DRAINING -> dispatcher.leave(this, Endpoints.clause(refusal.getSentence()));
      case SILENT -> reissue(ask);
      case UNAVAILABLE -> {
        askAgain.add(ask);
        onNotServing();
      }
      case BUSY -> fail(ask, Reason.BUSY, refusal);
      case OTHER_PERMITS -> fail(ask, Reason.OTHER_PERMITS, refusal);
      case LIMIT -> fail(ask, Reason.LIMIT, refusal);
      case INVALID, REASON_UNSPECIFIED, UNRECOGNIZED -> fail(ask, Reason.INVALID, refusal);
    }
  }

  private void fail(Ask ask, Reason reason, AcquireResponse.Refused refusal) {
    forget(ask.handle);
    ask.fail(reason, refusal.getSentence());
  }

  private void onLost(AcquireResponse.Lost lost) {
    Ask neverStarted = waiting.get(lost.getHandle());
    if (neverStarted != null) {
      reissue(neverStarted);
    } else {
      holdings().onLost(lost.getHandle(), cause(lost));
    }
  }

  private static String cause(AcquireResponse.Lost lost) {
    for (Answer.Loss loss : Answer.Loss.values()) {
      if (loss.name().equals(lost.getReason().name())) {
        return loss.cause();
      }
    }
    return Endpoints.clause(lost.getSentence());
  }

  @Override
  public void onError(Throwable failure) {
    onEnd(Endpoints.describe(failure));
  }

  @Override
  public void onCompleted() {
    onEnd("it ended the call");
  }

  private void onEnd(String problem) {
    ended = true;
    if (holdings != null) {
      holdings.loseAll("the connection to node " + holdings.node() + " ended");
    }
    dispatcher.onEnd(this, problem);
  }
}
