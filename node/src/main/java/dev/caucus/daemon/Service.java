package dev.caucus.daemon;

import dev.caucus.catalog.Catalog;
import dev.caucus.locks.LockServer;
import dev.caucus.machine.Durations;
import dev.caucus.machine.InputException;
import dev.caucus.machine.NodeId;
import dev.caucus.machine.Noteworthy;
import dev.caucus.machine.Setup;
import dev.caucus.monitor.Tally;
import dev.caucus.monitor.Vitals;
import dev.caucus.permits.Answer;
import dev.caucus.permits.PermitsView;
import dev.caucus.quorum.Elected;
import dev.caucus.quorum.LeaseTiming;
import dev.caucus.quorum.Promise;
import dev.caucus.quorum.Standing;
import dev.caucus.quorum.Voters;
import dev.caucus.transport.Dialer;
import dev.caucus.transport.Loop;
import dev.caucus.transport.Outage;
import dev.caucus.v1.Event;
import dev.caucus.v1.Frame;
import dev.caucus.v1.Hello;
import dev.caucus.v1.Membership;
import dev.caucus.v1.ServiceStatus;
import dev.caucus.wire.Graphs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The cluster's own leader and permits at one node: when its machine runs, and who hears of it. */
final class Service {
  static final String ELECTION = "quorum-bully";

  private final Self self;
  private final Loop loop;
  private final StoredState stored;
  private final EventLog log;
  private final LockServer locks;
  private final Lane leases;
  private final Lane bulk;
  private final ServiceHost.Surroundings surroundings;
  private Loop.@Nullable Alarm booting;
  private @Nullable ServiceHost host;
  private boolean voter;
  private Tally tally = Tally.NOTHING;

  Service(
      Self self,
      Dialer dialer,
      StoredState stored,
      Executor disk,
      EventLog log,
      Runnable statusListener,
      Consumer<RuntimeException> halt) {
    this.self = self;
    this.loop = dialer.loop();
    this.stored = stored;
    this.log = log;
    locks = new LockServer(loop);
    leases = new Lane(self, Hello.Lane.LEASES, dialer, this::logLink);
    bulk = new Lane(self, Hello.Lane.BULK, dialer, (peer, outage) -> {});
    Runnable changed =
        () -> {
          locks.onStandingChanged();
          statusListener.run();
        };
    SaveBarrier barrier = new SaveBarrier(loop, disk, halt);
    surroundings =
        new ServiceHost.Surroundings(
            self, loop, leases, bulk, stored, barrier, this::onAnnouncement, changed, halt);
  }

  /** Throws {@link InputException} if no service can run under this membership. */
  static Setup setup(Membership membership) {
    String lease = Durations.format(Duration.ofNanos(membership.getLeaseNanos()));
    return Setup.of(
        Catalog.named("permits"),
        Graphs.topology(membership),
        List.of(),
        Map.of("lease", lease, "clients", "0"));
  }

  LockServer locks() {
    return locks;
  }

  List<Lane> lanes() {
    return List.of(leases, bulk);
  }

  /** Null while the node is blank, or waits out a former lease. */
  @Nullable ServiceHost host() {
    return host;
  }

  /** Starts the machine afresh, as after a crash, under the membership now in force. */
  void boot(long leaseBeforeNanos) {
    stopMachine();
    Setup setup = setup(self.membership());
    Voters voters = Voters.among(setup.nodes());
    NodeId me = setup.node(self.name());
    voter = voters.contains(me);
    for (NodeId peer : voters.byRank()) {
      if (voter && !peer.equals(me)) {
        lanes().forEach(lane -> lane.mesh().open(peer.name()));
      }
    }
    ServiceHost fresh = new ServiceHost(setup, surroundings);
    booting = loop.after(extraWaitNanos(leaseBeforeNanos), () -> run(fresh));
  }

  /** The machine itself waits one lease of today's length, unless it has never run. */
  private long extraWaitNanos(long leaseBeforeNanos) {
    Membership membership = self.membership();
    long former = Math.max(leaseBeforeNanos, membership.getFormerLeaseNanos());
    boolean pristine = stored.promise().map(Promise::pristine).orElse(false);
    return LeaseTiming.stretched(
        Math.max(0, pristine ? former : former - membership.getLeaseNanos()));
  }

  private void run(ServiceHost fresh) {
    host = fresh;
    fresh.boot();
    locks.serve(fresh);
  }

  void receive(Hello caller, Frame frame) {
    // Nodes that differ on the lease would outlast each other's grants.
    if (host == null
        || caller.getLeaseNanos() != self.membership().getLeaseNanos()
        || self.knowsHeirOf(caller)
        || self.isDeafTo(caller.getFrom())) {
      return;
    }
    try {
      host.receive(caller.getFrom(), frame);
    } catch (IOException | InputException e) {
      log.log("Dropped a malformed message from " + caller.getFrom() + ": " + e.getMessage());
    }
  }

  ServiceStatus status() {
    ServiceStatus.Builder status = ServiceStatus.newBuilder().setVoter(voter);
    status.setPromised(stored.promise().map(Promise::term).orElse(0L));
    if (host != null) {
      Standing standing = host.view().standing(host.nowNanos());
      status.setTerm(standing.term()).setReady(standing.ready());
      status.setLeader(standing.leader() == null ? "" : standing.leader().name());
    }
    return status.build();
  }

  Vitals vitals(boolean servesLocks) {
    if (host == null) {
      return new Vitals(self.name(), servesLocks, null, 0, 0, tally);
    }
    PermitsView view = host.view();
    Standing standing = view.standing(host.nowNanos());
    return new Vitals(
        self.name(), servesLocks, standing, view.holderCount(), view.waiterCount(), tally);
  }

  void close() {
    stopMachine();
    lanes().forEach(lane -> lane.mesh().close());
  }

  private void stopMachine() {
    if (booting != null) {
      booting.cancel();
    }
    if (host != null) {
      host.stop();
      host = null;
      locks.serve(null);
    }
  }

  private void onAnnouncement(Record announcement) {
    if (announcement instanceof Answer answer) {
      locks.onAnswer(answer);
    }
    if (announcement instanceof Noteworthy news) {
      tally = tally.plus(news);
      Event.Builder event = EventLog.event(ELECTION, news.kind(), news.sentence());
      if (news instanceof Elected elected) {
        event.setLeader(elected.leader().name());
        if (elected.previous() != null) {
          event.setFailoverMicros(elected.failoverNanos() / 1000);
        }
      }
      log.add(event);
    }
  }

  private void logLink(String peer, @Nullable Outage outage) {
    log.log(
        outage == null
            ? "Linked to node " + peer + "."
            : "No link to node " + peer + ": " + outage.reason() + ".");
  }
}
