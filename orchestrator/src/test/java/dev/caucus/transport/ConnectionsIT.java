package dev.caucus.transport;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.caucus.credentials.Authority;
import dev.caucus.credentials.Credentials;
import dev.caucus.v1.Frame;
import dev.caucus.v1.Hello;
import dev.caucus.v1.Receipt;
import io.grpc.Context;
import io.grpc.Status;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Single connections to real servers, in states that a whole node is hard to bring about. */
class ConnectionsIT {
  private static Credentials member;
  private static Credentials application;

  private final Loop service = new Loop("service");
  private final Loop runs = new Loop("runs");
  private final Dialer dialer = new Dialer(member);
  private final Dialer runsDialer = dialer.forRuns(dialer.loop());
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
  private final List<AutoCloseable> opened = new ArrayList<>(List.of(service, runs, dialer));

  @BeforeAll
  static void makeCredentials(@TempDir Path folder) {
    Authority.create(folder);
    member = Credentials.load(folder);
    application = Credentials.load(folder.resolve(Authority.APPLICATION_FOLDER));
  }

  @AfterEach
  void close() throws Exception {
    for (AutoCloseable one : opened.reversed()) {
      one.close();
    }
  }

  @Test
  void eachKindOfLinkIsReadOnItsOwnLoop() throws Exception {
    Address address = serve(member);
    connect(dialer, address);
    assertThat(next()).isEqualTo("receipt from service");
    connect(runsDialer, address);
    assertThat(next()).isEqualTo("receipt from runs");
  }

  @Test
  void aLinkOutlivesTheCallDuringWhichItWasDialled() throws Exception {
    Address address = serve(member);
    Connection connection;
    try (Context.CancellableContext served = Context.current().withCancellation()) {
      connection = served.call(() -> connect(dialer, address));
      assertThat(next()).isEqualTo("receipt from service");
    }
    connection.write(Frame.newBuilder().setWantsReceipt(true).build());
    assertThat(next()).isEqualTo("receipt from service");
  }

  @Test
  void aStuckLoopForRunsCollectsOnlySoManySocketsAndDelaysNoOtherLink() throws Exception {
    Address address = serve(member);
    CountDownLatch stuck = new CountDownLatch(1);
    opened.add(stuck::countDown);
    runs.execute(() -> Uninterruptibles.awaitUninterruptibly(stuck));
    for (int i = 0; i <= ConnectionSorter.MOST_WAITING_FOR_RUNS; i++) {
      connect(runsDialer, address);
    }
    assertThat(next()).isEqualTo("UNAVAILABLE");
    connect(dialer, address);
    assertThat(next()).isEqualTo("receipt from service");

    stuck.countDown();
    assertThat(next()).isEqualTo("receipt from runs");
  }

  @Test
  void aCallerAcceptsOnlyAMemberAsItsServer() throws Exception {
    connect(dialer, serve(application));
    assertThat(next()).isEqualTo("UNAVAILABLE");

    // The chain's check has refused that one already, as it is not meant for a server.
    X509Certificate[] chain = {application.certificate()};
    assertThatThrownBy(() -> new MemberCheck().verifyPeerCertificate(chain, "EC", (SSLEngine) null))
        .isInstanceOf(CertificateException.class);
  }

  private String next() throws InterruptedException {
    return heard.poll(60, SECONDS);
  }

  private Address serve(Credentials credentials) {
    Servers servers =
        new Servers(new Address("127.0.0.1", 0), credentials, offer(service), offer(runs));
    opened.add(servers);
    return new Address("127.0.0.1", servers.port());
  }

  private Servers.Offer offer(Loop loop) {
    PeerService.Inbox inbox =
        new PeerService.Inbox() {
          @Override
          public Optional<String> admit(Hello hello) {
            return Optional.empty();
          }

          @Override
          public Receipt receipt() {
            return Receipt.newBuilder().setBoot(runs.isCurrent() ? 1 : 0).build();
          }

          @Override
          public Executor accept(Hello hello, Frame frame) {
            return loop;
          }
        };
    return new Servers.Offer(loop, List.of(new PeerService(inbox)));
  }

  private Connection connect(Dialer through, Address address) {
    Connection.Listener listener =
        new Connection.Listener() {
          @Override
          public void onReceipt(Connection connection, Receipt receipt) {
            heard.add("receipt from " + (receipt.getBoot() == 1 ? "runs" : "service"));
          }

          @Override
          public void onWritable() {}

          @Override
          public void onClosed(Connection connection, Status status) {
            heard.add(status.getCode().name());
          }
        };
    Connection connection = new Connection(through, address, Hello.getDefaultInstance(), listener);
    opened.add(connection::close);
    return connection;
  }
}
