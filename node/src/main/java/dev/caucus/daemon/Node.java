package dev.caucus.daemon;

import dev.caucus.machine.InputException;
import dev.caucus.store.StorageException;
import dev.caucus.transport.Dialer;
import dev.caucus.transport.Loop;
import dev.caucus.transport.PeerService;
import dev.caucus.v1.CutRequest;
import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import dev.caucus.v1.Membership;
import dev.caucus.v1.StoredIdentity;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** One process's parts, and how a membership brings them to life. Use it on the service's loop. */
final class Node {
  private final DaemonConfig config;
  private final StoredState stored;
  private final Executor disk;
  private final Loop loop;
  private final Consumer<RuntimeException> halt;
  private final Self self = new Self();
  private final EventLog log;
  private final StatusBoard board;
  private final Service service;
  private final Runs runs;

  Node(
      DaemonConfig config,
      StoredState stored,
      Executor disk,
      Loop loop,
      Loop runLoop,
      Consumer<RuntimeException> halt) {
    this.config = config;
    this.stored = stored;
    this.disk = disk;
    this.loop = loop;
    this.halt = halt;
    Dialer dialer = Dialer.on(loop, config.credentials());
    log = new EventLog(self, loop);
    board = new StatusBoard(loop);
    service = new Service(self, dialer, stored, disk, log, board::mayHaveChanged, halt);
    runs =
        new Runs(self, dialer.forRuns(runLoop), log, config.allowFaults(), board::mayHaveChanged);
  }

  EventLog log() {
    return log;
  }

  StatusBoard board() {
    return board;
  }

  Service service() {
    return service;
  }

  Runs runs() {
    return runs;
  }

  PeerService peerService() {
    return new PeerService(new Switchboard(self, loop, service, runs, this::learn));
  }

  /** Completes on the service's loop, once the membership is stored and in force. */
  CompletableFuture<?> assign(String name, Membership offered) {
    Registrar registrar = new Registrar(stored, config.role());
    return CompletableFuture.runAsync(() -> registrar.assign(name, offered), disk)
        .thenRunAsync(this::applyStoredIdentity, loop);
  }

  void applyStoredIdentity() {
    StoredIdentity identity = stored.identity();
    Membership before = self.membership();
    Membership now = identity.getMembership();
    if (now.getRevision() <= before.getRevision()) {
      return;
    }
    self.become(identity.getName(), now);
    log.log(
        "This is %s of cluster %s, revision %s."
            .formatted(self.name(), now.getClusterId(), now.getRevision()));
    service.lanes().forEach(lane -> lane.onMembershipChanged(before));
    runs.loop().execute(() -> runs.lane().onMembershipChanged(before));
    boolean newTerms =
        now.getLeaseNanos() != before.getLeaseNanos()
            || now.getTermAbove() != before.getTermAbove();
    if (config.role() == Member.Role.NODE && newTerms) {
      service.boot(before.getLeaseNanos());
    }
    board.mayHaveChanged();
  }

  void cut(CutRequest links) {
    if (!config.allowFaults()) {
      throw new InputException("It was started without --allow-faults, so its links stay whole.");
    }
    self.cut(links);
  }

  Description describe(boolean withMembership) {
    // From the disk, so that a process that is still starting never passes for a blank one.
    StoredIdentity identity = stored.identity();
    Description.Builder description =
        Description.newBuilder()
            .setDirectory(identity.getDirectory())
            .setRole(config.role())
            .setPid(ProcessHandle.current().pid())
            .setClusterId(identity.getMembership().getClusterId())
            .setName(identity.getName())
            .setLatestRun(runs.latestId())
            .setAllowsFaults(config.allowFaults())
            .setCut(self.cut());
    if (withMembership && identity.hasMembership()) {
      description.setMembership(identity.getMembership());
    }
    if (config.role() == Member.Role.NODE && identity.hasMembership()) {
      description.setService(service.status());
    }
    if (runs.election().getRun() != 0) {
      description.setElection(runs.election());
    }
    return description.build();
  }

  private void learn(Membership newer) {
    var unused =
        assign(self.name(), newer)
            .exceptionally(
                failure -> {
                  if (failure.getCause() instanceof StorageException broken) {
                    halt.accept(broken);
                  }
                  log.log("Ignored a peer's membership: " + failure.getMessage());
                  return null;
                });
  }
}
