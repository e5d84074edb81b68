package dev.caucus.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caucus.transport.Loop;
import dev.caucus.v1.AcquireRequest;
import dev.caucus.v1.AcquireResponse;
import dev.caucus.v1.WatchLeaderResponse;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The client's own deadline, against a node whose answers are late or never come. */
@Timeout(30)
class ClientDeadlineTest {
  /** So long that no tick falls inside a test. */
  private static final long LONG_LEASE = Duration.ofHours(1).toNanos();

  private final Loop loop = new Loop("test-client");
  private final ScriptedNode node = new ScriptedNode();
  private final LockClient client =
      new LockClient(
          new Mailbox(loop, false), new Endpoints(null, List.of(node), false), loop::close);
  private final FutureTask<Permit> acquired = new FutureTask<>(client.lock("x")::acquire);
  private long lease = LONG_LEASE;

  @AfterEach
  void close() {
    client.close();
  }

  @Test
  void aGrantThatAgedOnItsWayIsNotUsedUntilItIsRenewed() throws Exception {
    AcquireRequest.Ask ask = ask();

    node.grant(ask, ask.getStamp() - lease, 7);
    AcquireRequest.Renew renewal = node.next(AcquireRequest.RequestCase.RENEW).getRenew();
    assertThat(acquired).isNotDone();

    node.renew(renewal.getStamp());
    assertThat(acquired.get().fence()).isEqualTo(7);
  }

  @Test
  void aGrantThatIsLostBeforeItsUseIsAskedForAgain() throws Exception {
    AcquireRequest.Ask ask = ask();
    node.grant(ask, ask.getStamp() - lease, 7);

    node.lose(ask);
    AcquireRequest.Ask again = node.next(AcquireRequest.RequestCase.ASK).getAsk();
    node.grant(again, again.getStamp(), 8);

    assertThat(acquired.get().fence()).isEqualTo(8);
  }

  @Test
  void renewalsDoNotExtendALostPermit() throws Exception {
    AcquireRequest.Ask ask = ask();
    node.grant(ask, ask.getStamp() - lease / 4, 7);
    Permit permit = acquired.get();

    node.lose(ask);
    node.renew(System.nanoTime());

    assertThat(permit.isValid()).isFalse();
    assertThat(permit.remaining().toNanos()).isBetween(lease / 2, lease / 4 * 3);
  }

  @Test
  void withoutAnyNoticeAPermitEndsByItsOwnClockAndStaysEnded() throws Exception {
    lease = Duration.ofSeconds(1).toNanos();
    AcquireRequest.Ask ask = ask();
    node.grant(ask, System.nanoTime(), 7);
    Permit permit = acquired.get();
    CompletableFuture<String> loss = new CompletableFuture<>();
    permit.onLoss(loss::complete);

    assertThat(loss.get()).contains("could not be renewed");
    node.renew(System.nanoTime());

    assertThat(permit.isValid()).isFalse();
    assertThat(node.next(AcquireRequest.RequestCase.RELEASE).getRelease().getLoss())
        .contains("fence 7");
    assertThat(permit.remaining()).isZero();
  }

  @Test
  void aClientThatWasPausedPastItsDeadlineSaysNoBeforeItsLoopHasRun() throws Exception {
    lease = Duration.ofSeconds(1).toNanos();
    node.grant(ask(), System.nanoTime(), 7);
    Permit permit = acquired.get();
    Semaphore resumed = new Semaphore(0);
    loop.execute(resumed::acquireUninterruptibly);

    Thread.sleep(Duration.ofNanos(lease));
    boolean valid = permit.isValid();
    resumed.release();

    assertThat(valid).isFalse();
    node.renew(System.nanoTime());
    assertThat(permit.isValid()).isFalse();
  }

  @Test
  void renewalsShareOneCallWhileTheirCallbackIsBusy() throws Exception {
    node.grant(ask(), System.nanoTime(), 7);
    Permit permit = acquired.get();
    Semaphore calls = new Semaphore(0);
    Semaphore mayReturn = new Semaphore(0);
    permit.onRenewal(
        () -> {
          calls.release();
          mayReturn.acquireUninterruptibly();
        });
    while (!calls.tryAcquire()) {
      node.renew(System.nanoTime());
    }

    for (int i = 0; i < 100; i++) {
      node.renew(System.nanoTime());
    }

    assertThat(calls.availablePermits()).isZero();
    mayReturn.release(1_000);
    calls.acquire();
    assertThat(calls.availablePermits()).isZero();
  }

  private AcquireRequest.Ask ask() throws InterruptedException {
    Thread.ofPlatform().start(acquired);
    return node.next(AcquireRequest.RequestCase.ASK).getAsk();
  }

  /** Welcomes each call, and otherwise says only what a test tells it to. */
  private final class ScriptedNode implements Endpoint {
    private final BlockingQueue<AcquireRequest> requests = new LinkedBlockingQueue<>();
    private StreamObserver<AcquireResponse> firstCall;

    @Override
    public StreamObserver<AcquireRequest> acquire(StreamObserver<AcquireResponse> responses) {
      firstCall = firstCall == null ? responses : firstCall;
      AcquireResponse welcome =
          AcquireResponse.newBuilder()
              .setWelcome(AcquireResponse.Welcome.newBuilder().setLeaseNanos(lease))
              .build();
      loop.execute(() -> responses.onNext(welcome));
      return new StreamObserver<>() {
        @Override
        public void onNext(AcquireRequest request) {
          requests.add(request);
        }

        @Override
        public void onError(Throwable cause) {}

        @Override
        public void onCompleted() {
          loop.execute(responses::onCompleted);
        }
      };
    }

    @Override
    public Runnable watchLeader(StreamObserver<WatchLeaderResponse> responses) {
      throw new UnsupportedOperationException();
    }

    AcquireRequest next(AcquireRequest.RequestCase kind) throws InterruptedException {
      AcquireRequest request = requests.take();
      return request.getRequestCase() == kind ? request : next(kind);
    }

    void grant(AcquireRequest.Ask ask, long stamp, long fence) {
      say(
          AcquireResponse.newBuilder()
              .setGranted(
                  AcquireResponse.Granted.newBuilder()
                      .setHandle(ask.getHandle())
                      .setFence(fence)
                      .setStamp(stamp)
                      .setLeftNanos(lease)));
    }

    void renew(long stamp) {
      say(
          AcquireResponse.newBuilder()
              .setRenewed(
                  AcquireResponse.Renewed.newBuilder()
                      .setStamp(stamp)
                      .setLeftNanos(lease)
                      .setServing(true)));
    }

    void lose(AcquireRequest.Ask ask) {
      say(
          AcquireResponse.newBuilder()
              .setLost(AcquireResponse.Lost.newBuilder().setHandle(ask.getHandle())));
    }

    /** Returns when the client has taken it in. */
    private void say(AcquireResponse.Builder response) {
      CompletableFuture.runAsync(() -> firstCall.onNext(response.build()), loop).join();
    }
  }
}
