package dev.caucus.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.caucus.credentials.Authority;
import dev.caucus.credentials.Credentials;
import dev.caucus.daemon.Daemon;
import dev.caucus.daemon.DaemonConfig;
import dev.caucus.testing.Caucus;
import dev.caucus.transport.Address;
import dev.caucus.transport.Dialer;
import dev.caucus.v1.AcquireRequest;
import dev.caucus.v1.AcquireResponse;
import dev.caucus.v1.ControlGrpc;
import dev.caucus.v1.DescribeRequest;
import dev.caucus.v1.DrainRequest;
import dev.caucus.v1.ListLocksRequest;
import dev.caucus.v1.LocksAdminGrpc;
import dev.caucus.v1.LocksGrpc;
import dev.caucus.v1.Member;
import dev.caucus.v1.RevokeRequest;
import dev.caucus.v1.WatchLeaderRequest;
import dev.caucus.v1.WatchLeaderResponse;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.StreamObserver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The gRPC API as another language meets it, on eight nodes in this JVM of which five vote. */
@Timeout(120)
class LocksServiceIT {
  private static final List<EmbeddedNode> nodes = new ArrayList<>();

  @TempDir static Path folder;
  private static Path credentials;
  private static Caucus operator;
  private static Dialer application;
  private static ManagedChannel voter;

  @BeforeAll
  static void found() {
    credentials = folder.resolve("credentials");
    Authority.create(credentials);
    for (int i = 1; i <= 8; i++) {
      nodes.add(EmbeddedNode.start("127.0.0.1:0", folder.resolve("node" + i), credentials));
    }
    String addresses = String.join(",", nodes.stream().map(EmbeddedNode::address).toList());
    operator =
        new Caucus(folder)
            .with("CAUCUS_CREDENTIALS", credentials.toString())
            .with("CAUCUS_ENDPOINTS", addresses);
    operator.run("init", addresses).succeeded();
    application = new Dialer(Credentials.load(credentials.resolve(Authority.APPLICATION_FOLDER)));
    voter = application.dial(Address.parse(nodes.getLast().address()));
  }

  @AfterAll
  static void stop() {
    voter.shutdownNow();
    application.close();
    nodes.forEach(EmbeddedNode::close);
  }

  @Test
  void anApplicationMayNotCallWhatOperatorsDo() {
    var admin = LocksAdminGrpc.newBlockingStub(voter);
    List<ThrowingCallable> calls =
        List.of(
            () -> admin.list(ListLocksRequest.getDefaultInstance()).next(),
            () -> admin.revoke(RevokeRequest.newBuilder().setLock("x").build()),
            () -> admin.drain(DrainRequest.newBuilder().setDraining(true).build()),
            () ->
                ControlGrpc.newBlockingStub(voter).describe(DescribeRequest.getDefaultInstance()));

    calls.forEach(call -> assertEndsWith(Status.Code.PERMISSION_DENIED, call));
    assertThat(
            LocksGrpc.newBlockingStub(voter)
                .watchLeader(WatchLeaderRequest.getDefaultInstance())
                .next()
                .getLeader())
        .isNotEmpty();
  }

  @Test
  void malformedRequestsAreRefusedAndHarmNobody() throws Exception {
    var call = open();
    call.write(ask(1, "fine", 1));
    assertThat(call.read().getGranted().getFence()).isPositive();
    for (AcquireRequest bad :
        List.of(ask(2, "", 1), ask(3, "x", 0), ask(4, "x".repeat(257), 1), ask(1, "again", 1))) {
      call.write(bad);
      assertThat(call.read().getRefused().getReason())
          .isEqualTo(AcquireResponse.Refused.Reason.INVALID);
    }

    call.write(AcquireRequest.getDefaultInstance());

    assertEndsWith(Status.Code.INVALID_ARGUMENT, call::read);
    assertThat(nodes.getLast().client().lock("fine").tryAcquire())
        .as("until its deadline")
        .isEmpty();
  }

  @Test
  void aClientThatNeverReadsIsNoLongerReadFrom() throws Exception {
    var call = open();
    AcquireRequest refusedAtLength = ask(1, "x".repeat(300), 1);
    try (Permit held = nodes.getLast().client().lock("beside").acquire()) {
      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 100_000; i++) {
                  call.write(refusedAtLength, 1, TimeUnit.SECONDS);
                }
              })
          .isInstanceOf(TimeoutException.class);
      assertThat(held.isValid()).isTrue();
    } finally {
      call.cancel("done", null);
    }
  }

  @Test
  void aClientMayPingAsOftenAsItLikes() throws Exception {
    Credentials loaded = Credentials.load(credentials.resolve(Authority.APPLICATION_FOLDER));
    try (Pinger pinger = new Pinger(Address.parse(nodes.getLast().address()), loaded)) {
      for (int ping = 0; ping < 20; ping++) {
        assertThat(pinger.isAnswered()).as("ping %d", ping).isTrue();
      }
    }
  }

  /** A hand-over that waited for a renewal would take these turns past the test's time limit. */
  @Test
  void aPermitPassesBetweenNodesWithoutPolling() throws Exception {
    long fence = 0;
    for (int turn = 0; turn < 500; turn++) {
      try (Permit permit = nodes.get(6 + turn % 2).client().lock("turns").acquire()) {
        assertThat(permit.fence()).isGreaterThan(fence);
        fence = permit.fence();
      }
    }
  }

  @Test
  void nothingIsQueuedForAWatcherThatDoesNotRead() throws Exception {
    Credentials member = Credentials.load(credentials);
    DaemonConfig config =
        new DaemonConfig(
            Member.Role.NODE, new Address("127.0.0.1", 0), folder.resolve("11"), member, false);
    List<WatchLeaderResponse> unread = new CopyOnWriteArrayList<>();
    List<WatchLeaderResponse> read = new CopyOnWriteArrayList<>();
    try (Daemon daemon = Daemon.start(config)) {
      operator.run("init", daemon.address().toString(), "--lease", "300ms").succeeded();
      daemon
          .loop()
          .execute(
              () -> {
                daemon.locks().watchLeader(collecting(unread), () -> false);
                daemon.locks().watchLeader(collecting(read), () -> true);
              });

      await().atMost(Duration.ofMinutes(1)).until(() -> read.size() >= 3);

      assertThat(unread).hasSize(1);
    }
  }

  private static <T> StreamObserver<T> collecting(List<T> responses) {
    return new StreamObserver<>() {
      @Override
      public void onNext(T response) {
        responses.add(response);
      }

      @Override
      public void onError(Throwable cause) {}

      @Override
      public void onCompleted() {}
    };
  }

  @Test
  void aNodeThatDoesNotVoteRedirects() throws Exception {
    EmbeddedNode follower = nodes.getFirst();
    try (LockClient remote = LockClient.connect(List.of(follower.address()), credentials);
        Permit first = remote.lock("redirected", 2).acquire();
        Permit second = follower.client().lock("redirected", 2).tryAcquire().orElseThrow()) {
      assertThat(List.of(first.node(), second.node())).isSubsetOf("4", "5", "6", "7", "8");
      LeaderWatch watch = follower.client().watchLeader(news -> {});
      await().atMost(Duration.ofMinutes(1)).until(() -> watch.leader().isPresent());
    }
  }

  @Test
  void aLongListingComesWhole() throws Exception {
    List<Permit> permits = new ArrayList<>();
    for (int i = 0; i < 1_024; i++) {
      permits.add(nodes.getLast().client().lock("wide", 1_024).acquire());
    }

    assertThat(operator.json("locks", "wide").get("holders")).hasSize(1_024);
    permits.forEach(Permit::close);
  }

  @Test
  void aBlankNodeSaysWhatItLacks() {
    try (EmbeddedNode blank = EmbeddedNode.start("127.0.0.1:0", folder.resolve("9"), credentials)) {
      assertThatThrownBy(() -> blank.client().awaitContact(Duration.ofMinutes(1)))
          .hasMessageContaining("caucus init");
      operator
          .run("lock", "x", "--endpoints", blank.address(), "--", "true")
          .failed(125, blank.address(), "caucus init");
    }
  }

  @Test
  void whenAnEmbeddedNodeStopsByItselfItsWaitersAreTold() throws Exception {
    Daemon daemon = startBlank("10");
    try (LockClient client = embeddedIn(daemon)) {
      FutureTask<Permit> waiter = new FutureTask<>(client.lock("x")::acquire);
      Thread thread = Thread.ofPlatform().start(waiter);
      await().until(() -> thread.getState() == Thread.State.WAITING);

      daemon.close();

      assertThatThrownBy(waiter::get).hasRootCauseMessage(LockClient.CLOSED);
    }
  }

  @Test
  void aGrantThatPassesItsWithdrawalIsReleasedBeforeTheNextRequest() throws Exception {
    try (Daemon daemon = startBlank("11");
        LockClient client = embeddedIn(daemon)) {
      operator.run("init", daemon.address().toString()).succeeded();
      ClusterLock lock = client.lock("x");
      lock.acquire().close();
      Semaphore busy = new Semaphore(0);
      daemon.loop().execute(busy::acquireUninterruptibly);
      await().until(busy::hasQueuedThreads);
      Ask next = new Ask("x", 1, true);
      try {
        assertThat(lock.tryAcquire(Duration.ofNanos(1))).isEmpty();
        client.submit(next);
      } finally {
        busy.release();
      }

      assertThat(next.result.get().isValid()).isTrue();
    }
  }

  private static Daemon startBlank(String data) {
    Credentials member = Credentials.load(credentials);
    Address anyPort = new Address("127.0.0.1", 0);
    return Daemon.start(
        new DaemonConfig(Member.Role.NODE, anyPort, folder.resolve(data), member, false));
  }

  private static LockClient embeddedIn(Daemon daemon) {
    return LockClient.embedded(
        daemon.locks(), Dialer.on(daemon.loop(), Credentials.load(credentials)));
  }

  private static BlockingClientCall<AcquireRequest, AcquireResponse> open() throws Exception {
    var call = LocksGrpc.newBlockingV2Stub(voter).acquire();
    assertThat(call.read().getWelcome().getVotersList()).hasSize(5);
    return call;
  }

  private static AcquireRequest ask(long handle, String lock, int permits) {
    return AcquireRequest.newBuilder()
        .setAsk(AcquireRequest.Ask.newBuilder().setHandle(handle).setLock(lock).setPermits(permits))
        .build();
  }

  private static void assertEndsWith(Status.Code code, ThrowingCallable call) {
    assertThatThrownBy(call).matches(failure -> Status.fromThrowable(failure).getCode() == code);
  }
}
