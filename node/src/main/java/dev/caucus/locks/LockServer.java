package dev.caucus.locks;

import dev.caucus.machine.NodeId;
import dev.caucus.permits.Answer;
import dev.caucus.quorum.Voters;
import dev.caucus.transport.Loop;
import dev.caucus.v1.AcquireRequest;
import dev.caucus.v1.AcquireResponse;
import dev.caucus.v1.Member;
import dev.caucus.v1.WatchLeaderResponse;
import io.grpc.BindableService;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Connects a node's clients to its permits machine. Apart from the constructor and {@link
 * #services}, everything is called on the daemon's loop.
 */
public final class LockServer {
  private static final int MOST_CALLS = 20_000;

  private final Loop loop;
  private final Map<Long, Session> sessions = new HashMap<>();
  private final Watchers watchers;
  private @Nullable PermitsNode node;
  private long lastSession;

  public LockServer(Loop loop) {
    this.loop = loop;
    watchers = new Watchers(loop);
  }

  public List<BindableService> services() {
    return List.of(new LocksService(this, loop), new AdminService(this));
  }

  /** Serves this machine from now on, or none. The calls of the one before it are ended. */
  public void serve(@Nullable PermitsNode next) {
    Status reason =
        Status.UNAVAILABLE.withDescription("The node has stopped, or has been given a new lease.");
    List.copyOf(sessions.values()).forEach(session -> session.abandon(reason));
    watchers.endAll(reason);
    node = next;
  }

  /** May be called from inside one of the machine's handlers. */
  public void onAnswer(Answer answer) {
    Session session = sessions.get(answer.session());
    if (session != null) {
      session.tell(answer);
    }
  }

  /** May be called from inside one of the machine's handlers, and when nothing has changed. */
  public void onStandingChanged() {
    watchers.refreshSoon();
  }

  /**
   * Begins an {@code Acquire} call.
   *
   * @param client must not make a request from inside one of its own methods
   * @throws StatusRuntimeException if the call cannot be served
   */
  public StreamObserver<AcquireRequest> acquire(StreamObserver<AcquireResponse> client) {
    PermitsNode serving = admit();
    long id = ++lastSession;
    Session session = new Session(id, loop, serving, client, () -> sessions.remove(id));
    sessions.put(id, session);
    client.onNext(welcome(serving));
    return session;
  }

  /**
   * Begins a {@code WatchLeader} call, and returns what ends it.
   *
   * @param ready whether the client has room for another response
   * @throws StatusRuntimeException if the call cannot be served
   */
  public Runnable watchLeader(StreamObserver<WatchLeaderResponse> client, BooleanSupplier ready) {
    return watchers.add(admit(), client, ready);
  }

  PermitsNode node() {
    if (node == null) {
      throw Status.UNAVAILABLE
          .withDescription("The node is not in a cluster yet; run `caucus init`.")
          .asRuntimeException();
    }
    return node;
  }

  private PermitsNode admit() {
    if (sessions.size() + watchers.count() >= MOST_CALLS) {
      throw Status.RESOURCE_EXHAUSTED
          .withDescription("The node has " + MOST_CALLS + " calls open; share one among permits.")
          .asRuntimeException();
    }
    return node();
  }

  private static AcquireResponse welcome(PermitsNode node) {
    List<Member> members = node.membership().getMembersList();
    List<NodeId> nodes =
        members.stream()
            .filter(member -> member.getRole() == Member.Role.NODE)
            .map(member -> new NodeId(members.indexOf(member), member.getId(), member.getName()))
            .toList();
    AcquireResponse.Welcome.Builder welcome =
        AcquireResponse.Welcome.newBuilder()
            .setNode(node.name())
            .setLeaseNanos(node.membership().getLeaseNanos());
    for (NodeId voter : Voters.among(nodes).byRank()) {
      welcome.addVoters(members.get(voter.index()).getAddress());
    }
    return AcquireResponse.newBuilder().setWelcome(welcome).build();
  }
}
