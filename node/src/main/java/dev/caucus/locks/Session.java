package dev.caucus.locks;

import com.google.common.base.Ascii;
import dev.caucus.permits.Answer;
import dev.caucus.permits.Limits;
import dev.caucus.permits.Request;
import dev.caucus.quorum.Notice;
import dev.caucus.transport.Loop;
import dev.caucus.v1.AcquireRequest;
import dev.caucus.v1.AcquireResponse;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One {@code Acquire} call, whose requests become the machine's inputs. */
final class Session implements StreamObserver<AcquireRequest> {
  private static final int LONGEST_REPORT = 1_000;

  private static final int ANSWERS_PER_TURN = 256;

  private final long id;
  private final Loop loop;
  private final PermitsNode node;
  private final StreamObserver<AcquireResponse> client;
  private final Runnable forget;
  private @Nullable ArrayDeque<Answer> backlog;
  private boolean ended;

  // Kept so that a session's many permits share one string.
  private @Nullable Owner owner;
  private String ownerText = "";

  Session(
      long id,
      Loop loop,
      PermitsNode node,
      StreamObserver<AcquireResponse> client,
      Runnable forget) {
    this.id = id;
    this.loop = loop;
    this.node = node;
    this.client = client;
    this.forget = forget;
  }

  /**
   * Losses come by the hundred thousand, and to write them all at once would cost the node its
   * lease. They go out in turns, and later answers wait behind them.
   */
  void tell(Answer answer) {
    if (backlog == null && answer instanceof Answer.Lost) {
      backlog = new ArrayDeque<>();
      loop.after(0, this::workOffBacklog);
    }
    if (backlog == null) {
      client.onNext(Messages.response(answer));
    } else {
      backlog.add(answer);
    }
  }

  private void workOffBacklog() {
    ArrayDeque<Answer> answers = Objects.requireNonNull(backlog);
    for (int i = 0; i < ANSWERS_PER_TURN && !ended && !answers.isEmpty(); i++) {
      client.onNext(Messages.response(answers.remove()));
    }
    if (ended || answers.isEmpty()) {
      backlog = null;
    } else {
      loop.after(0, this::workOffBacklog);
    }
  }

  /** Ends the call without a word to the machine, which is no longer running. */
  void abandon(Status reason) {
    ended = true;
    forget.run();
    client.onError(reason.asRuntimeException());
  }

  @Override
  public void onNext(AcquireRequest request) {
    if (ended) {
      return;
    }
    switch (request.getRequestCase()) {
      case ASK -> ask(request.getAsk());
      case RENEW -> node.input(new Request.Renew(id, request.getRenew().getStamp()));
      case RELEASE -> release(request.getRelease());
      case REQUEST_NOT_SET -> reject("A request is empty; set one of ask, renew and release.");
    }
  }

  @Override
  public void onError(Throwable cause) {
    disconnect();
  }

  @Override
  public void onCompleted() {
    if (disconnect()) {
      client.onCompleted();
    }
  }

  private void ask(AcquireRequest.Ask ask) {
    Owner asker = new Owner(ask.getHost(), ask.getPid());
    if (!asker.equals(owner)) {
      if (asker.host().getBytes(StandardCharsets.UTF_8).length > Limits.NAME_BYTES) {
        reject("The host is longer than " + Limits.NAME_BYTES + " bytes; give a shorter name.");
        return;
      }
      owner = asker;
      ownerText = asker.toString();
    }
    node.input(
        new Request.Acquire(
            id,
            ask.getHandle(),
            ask.getLock(),
            ask.getPermits(),
            ask.getStamp(),
            ask.getNoWait(),
            ownerText));
  }

  private void release(AcquireRequest.Release release) {
    if (!release.getLoss().isEmpty()) {
      String report = Ascii.truncate(release.getLoss(), LONGEST_REPORT, "...");
      // A client's text must not be able to forge a line of the log.
      String line = ("Client " + ownerText + " reports: " + report).replaceAll("\\p{Cc}", " ");
      node.announce(new Notice("lock-lost", line));
    }
    node.input(new Request.Release(id, release.getHandle()));
  }

  private void reject(String sentence) {
    disconnect();
    client.onError(Status.INVALID_ARGUMENT.withDescription(sentence).asRuntimeException());
  }

  /** Returns false if the session had ended already. */
  private boolean disconnect() {
    if (ended) {
      return false;
    }
    ended = true;
    forget.run();
    node.input(new Request.Disconnect(id));
    return true;
  }
}
