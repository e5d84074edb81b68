package dev.caucus.transport;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.protobuf.ByteString;
import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Home;
import dev.caucus.credentials.Authority;
import dev.caucus.credentials.Credentials;
import dev.caucus.testing.TestCluster;
import dev.caucus.v1.ControlGrpc;
import dev.caucus.v1.DescribeRequest;
import dev.caucus.v1.Envelope;
import dev.caucus.v1.Frame;
import dev.caucus.v1.Hello;
import dev.caucus.v1.LocksAdminGrpc;
import dev.caucus.v1.LocksGrpc;
import dev.caucus.v1.Membership;
import dev.caucus.v1.PeerGrpc;
import dev.caucus.v1.RunSpec;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.TlsChannelCredentials;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServiceResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may call a node, and what it does with calls that no part of Caucus would make. */
class AccessIT {
  private static final MethodDescriptor.Marshaller<byte[]> BYTES =
      new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(byte[] value) {
          return new ByteArrayInputStream(value);
        }

        @Override
        public byte[] parse(InputStream stream) {
          return new byte[0];
        }
      };

  private static TestCluster nodes;
  private static Path bundle;
  private static Membership membership;
  private static Address address;
  private final List<AutoCloseable> opened = new ArrayList<>();

  @BeforeAll
  static void up() {
    nodes = TestCluster.up("--nodes", "2");
    Home home = new Home(nodes.home());
    bundle = home.credentials();
    try (Cluster cluster = Cluster.at(home)) {
      membership = cluster.membership();
      address = cluster.address(cluster.member("1"));
    }
  }

  @AfterEach
  void theNodeStillServes() throws Exception {
    for (AutoCloseable one : opened.reversed()) {
      one.close();
    }
    nodes.run("status", "--wait-ready").succeeded();
  }

  @AfterAll
  static void down() {
    nodes.close();
  }

  @Test
  void refusesPlainTextAndCallersWithoutTheClustersCertificate(@TempDir Path other)
      throws IOException {
    assertThat(describe(dial(Credentials.load(bundle)))).isEqualTo(Status.Code.OK);

    assertThat(
            describe(
                closing(
                    Grpc.newChannelBuilder(address.toString(), InsecureChannelCredentials.create())
                        .build())))
        .isEqualTo(Status.Code.UNAVAILABLE);

    var trusting =
        TlsChannelCredentials.newBuilder().trustManager(bundle.resolve("ca.pem").toFile()).build();
    assertThat(
            describe(
                closing(
                    Grpc.newChannelBuilder(address.toString(), trusting)
                        .overrideAuthority("caucus")
                        .build())))
        .isEqualTo(Status.Code.UNAVAILABLE);

    Authority.create(other);
    Credentials foreign = Credentials.load(other);
    Credentials impostor =
        new Credentials(Credentials.load(bundle).authority(), foreign.certificate(), foreign.key());
    assertThat(describe(dial(impostor))).isEqualTo(Status.Code.UNAVAILABLE);
  }

  @Test
  void anApplicationMayCallOnlyTheLocks() throws Exception {
    ManagedChannel application = dial(Credentials.load(bundle.resolve("application")));
    for (MethodDescriptor<?, ?> method : methods()) {
      Status.Code code = call(application, method, new byte[] {(byte) 0xff}).getCode();
      assertThat(code == Status.Code.PERMISSION_DENIED)
          .as(method.getFullMethodName())
          .isEqualTo(!LocksGrpc.SERVICE_NAME.equals(method.getServiceName()));
    }
  }

  @Test
  void theServerForRunsOffersOnlyLinksAndOnlyToMembers(@TempDir Path other) throws Exception {
    Credentials member = Credentials.load(bundle);
    assertThat(describe(dialRuns(member))).isEqualTo(Status.Code.UNIMPLEMENTED);
    Hello.Builder hello = hello().setLane(Hello.Lane.RUNS);
    assertThat(link(dialRuns(member), hello).isOk()).isTrue();

    assertThat(link(dialRuns(Credentials.load(bundle.resolve("application"))), hello).getCode())
        .isEqualTo(Status.Code.PERMISSION_DENIED);
    Authority.create(other);
    Credentials foreign = Credentials.load(other);
    Credentials impostor =
        new Credentials(member.authority(), foreign.certificate(), foreign.key());
    assertThat(link(dialRuns(impostor), hello).getCode()).isEqualTo(Status.Code.UNAVAILABLE);
    Credentials wary = new Credentials(foreign.authority(), member.certificate(), member.key());
    assertThat(link(dialRuns(wary), hello).getCode()).isEqualTo(Status.Code.UNAVAILABLE);
  }

  @Test
  void saysNothingOfProbesThatHangUpBeforeOrDuringTheirGreeting() throws IOException {
    Path log = new Home(nodes.home()).log(membership.getMembers(0));
    int before = Files.readString(log).length();
    byte[] greeting = {22, 3, 1, 0, 4, 1, 0, 0, 0};
    for (int sent = 0; sent <= greeting.length; sent++) {
      for (boolean reset : List.of(false, true)) {
        try (Socket probe = new Socket(address.host(), address.port())) {
          probe.setSoLinger(reset, 0);
          probe.getOutputStream().write(greeting, 0, sent);
        }
      }
    }
    assertThat(describe(dial(Credentials.load(bundle)))).isEqualTo(Status.Code.OK);
    assertThat(Files.readString(log).substring(before)).doesNotContain("WARN", "netty");
  }

  @Test
  void offersHealthAndReflection() throws Exception {
    ManagedChannel channel = dial(Credentials.load(bundle));
    assertThat(
            HealthGrpc.newBlockingStub(channel)
                .check(HealthCheckRequest.getDefaultInstance())
                .getStatus())
        .isEqualTo(HealthCheckResponse.ServingStatus.SERVING);
    var reflection = ServerReflectionGrpc.newBlockingV2Stub(channel).serverReflectionInfo();
    reflection.write(ServerReflectionRequest.newBuilder().setListServices("").build());
    assertThat(reflection.read().getListServicesResponse().getServiceList())
        .extracting(ServiceResponse::getName)
        .contains("caucus.v1.Locks", "caucus.v1.Control", "caucus.v1.Peer");
  }

  @Test
  void turnsAwayAPeerThatMeantAnotherNodeOrCluster() throws Exception {
    ManagedChannel channel = dial(Credentials.load(bundle));
    assertThat(link(channel, hello().setTo("2")).getDescription()).contains("is 1");
    assertThat(link(channel, hello().setClusterId("other")).getDescription())
        .contains("another cluster");
    assertThat(link(channel, hello()).isOk()).isTrue();
  }

  @Test
  void survivesMalformedAndOversizedMessagesOnEveryMethod() throws Exception {
    ManagedChannel channel = dial(Credentials.load(bundle));
    for (MethodDescriptor<?, ?> method : methods()) {
      assertThat(call(channel, method, new byte[] {(byte) 0xff, 1, 2}).isOk())
          .as(method.getFullMethodName())
          .isFalse();
      assertThat(call(channel, method, new byte[5 << 20]).isOk())
          .as(method.getFullMethodName())
          .isFalse();
    }
  }

  @Test
  void dropsFramesThatNoNodeWouldSend() throws Exception {
    Random random = new Random(1);
    Frame.Builder nonsense =
        Frame.newBuilder()
            .setMembership(Membership.newBuilder().setRevision(99))
            .setElection(
                RunSpec.newBuilder()
                    .setId(1)
                    .setElection(true)
                    .setAlgorithm("none")
                    .addNodes(membership.getMembers(0)));
    for (int i = 0; i < 100; i++) {
      byte[] body = new byte[random.nextInt(40)];
      random.nextBytes(body);
      nonsense.addEnvelopes(
          Envelope.newBuilder().setType(1000 + i).setBody(ByteString.copyFrom(body)));
    }
    assertThat(link(dial(Credentials.load(bundle)), hello(), nonsense.build()).isOk()).isTrue();
    assertThat(nodes.json("status").get("algorithm").asText()).isEqualTo("quorum-bully");
  }

  private static List<MethodDescriptor<?, ?>> methods() {
    List<MethodDescriptor<?, ?>> methods = new ArrayList<>();
    methods.addAll(ControlGrpc.getServiceDescriptor().getMethods());
    methods.addAll(PeerGrpc.getServiceDescriptor().getMethods());
    methods.addAll(LocksGrpc.getServiceDescriptor().getMethods());
    methods.addAll(LocksAdminGrpc.getServiceDescriptor().getMethods());
    return methods;
  }

  /** From a name that no member has, so that no real link is superseded. */
  private static Hello.Builder hello() {
    return Hello.newBuilder()
        .setClusterId(membership.getClusterId())
        .setFrom("visitor")
        .setTo("1")
        .setLeaseNanos(membership.getLeaseNanos());
  }

  private static Status link(ManagedChannel channel, Hello.Builder hello, Frame... frames)
      throws Exception {
    List<byte[]> messages =
        new ArrayList<>(List.of(Frame.newBuilder().setHello(hello).build().toByteArray()));
    List.of(frames).forEach(frame -> messages.add(frame.toByteArray()));
    return call(channel, PeerGrpc.getLinkMethod(), messages.toArray(byte[][]::new));
  }

  private static Status call(
      ManagedChannel channel, MethodDescriptor<?, ?> method, byte[]... messages) throws Exception {
    ClientCall<byte[], byte[]> call =
        channel.newCall(method.toBuilder(BYTES, BYTES).build(), CallOptions.DEFAULT);
    CompletableFuture<Status> end = new CompletableFuture<>();
    call.start(
        new ClientCall.Listener<>() {
          @Override
          public void onClose(Status status, Metadata trailers) {
            end.complete(status);
          }
        },
        new Metadata());
    call.request(100);
    List.of(messages).forEach(call::sendMessage);
    call.halfClose();
    return end.get(60, SECONDS);
  }

  private static Status.Code describe(ManagedChannel channel) {
    Throwable refusal =
        catchThrowable(
            () ->
                ControlGrpc.newBlockingStub(channel)
                    .describe(DescribeRequest.getDefaultInstance()));
    return refusal == null ? Status.Code.OK : Status.fromThrowable(refusal).getCode();
  }

  private ManagedChannel dial(Credentials credentials) {
    Dialer dialer = new Dialer(credentials);
    opened.add(dialer);
    return closing(dialer.dial(address));
  }

  private ManagedChannel dialRuns(Credentials credentials) {
    Dialer dialer = new Dialer(credentials);
    opened.add(dialer);
    return closing(dialer.forRuns(dialer.loop()).dial(address));
  }

  private ManagedChannel closing(ManagedChannel channel) {
    opened.add(channel::shutdownNow);
    return channel;
  }
}
