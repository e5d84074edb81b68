package dev.caucus.admin;

import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.Survey;
import dev.caucus.console.Failure;
import dev.caucus.machine.Durations;
import dev.caucus.v1.DrainProgress;
import dev.caucus.v1.DrainRequest;
import dev.caucus.v1.ListLocksRequest;
import dev.caucus.v1.LockUser;
import dev.caucus.v1.LocksAdminGrpc;
import dev.caucus.v1.LocksAdminGrpc.LocksAdminBlockingStub;
import dev.caucus.v1.Member;
import dev.caucus.v1.RevokeRequest;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Each voter knows only its own clients, so listing and revoking ask them all. */
public final class LockAdmin {
  private static final Duration CALL_LIMIT = Duration.ofSeconds(20);
  private static final Duration DRAIN_POLL = Duration.ofMillis(25);

  private final Cluster cluster;

  public LockAdmin(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Of one lock, or of all if the name is empty. */
  public Census census(String lock) {
    ListLocksRequest request = ListLocksRequest.newBuilder().setLock(lock).build();
    return askVoters(
        voter -> {
          List<LockUser> users = new ArrayList<>();
          voter.list(request).forEachRemaining(page -> users.addAll(page.getUsersList()));
          return users;
        });
  }

  /** Returns those who held the slot, or any slot if it is null. */
  public Census revoke(String lock, @Nullable Integer slot) {
    // Revoking more than was seen at each node would also catch the successors of the first
    // holders.
    Census before = census(lock);
    List<Census.Entry> revoked = new ArrayList<>();
    for (Census.Entry holder : before.holders()) {
      int held = holder.user().getHolding().getSlot();
      if (slot == null || slot == held) {
        RevokeRequest request = RevokeRequest.newBuilder().setLock(lock).setSlot(held).build();
        call(cluster.member(holder.node()), stub -> stub.revoke(request))
            .getUsersList()
            .forEach(user -> revoked.add(new Census.Entry(holder.node(), user)));
      }
    }
    return Census.of(revoked, before.unheard());
  }

  /**
   * Returns when the node neither leads nor has a holder.
   *
   * @param timeout null to wait for ever
   * @param progress is told what is awaited, whenever that changes
   */
  public void drain(Member node, @Nullable Duration timeout, Consumer<String> progress)
      throws InterruptedException {
    long began = System.nanoTime();
    String told = "";
    while (true) {
      String awaited = awaited(setDraining(node, true), System.nanoTime() - began);
      if (awaited.isEmpty()) {
        return;
      }
      if (timeout != null && System.nanoTime() - began >= timeout.toNanos()) {
        throw new Failure(
            "Node %s still %s after %s, and goes on draining; wait, or use `caucus revoke`."
                .formatted(node.getName(), awaited, Durations.format(timeout)));
      }
      if (!awaited.equals(told)) {
        told = awaited;
        progress.accept("Node " + node.getName() + " still " + awaited + "...");
      }
      Thread.sleep(DRAIN_POLL);
    }
  }

  private String awaited(DrainProgress progress, long elapsedNanos) {
    int holders = progress.getHolders();
    if (holders > 0) {
      return "has " + holders + (holders == 1 ? " holder" : " holders");
    }
    // A node that no other can succeed goes on leading.
    boolean mayHandOver = elapsedNanos < cluster.electionTime().toNanos();
    return progress.getLeads() && mayHandOver && cluster.voters().size() > 1 ? "leads" : "";
  }

  public DrainProgress setDraining(Member node, boolean draining) {
    return call(node, stub -> stub.drain(DrainRequest.newBuilder().setDraining(draining).build()));
  }

  private Census askVoters(Function<LocksAdminBlockingStub, List<LockUser>> question) {
    Survey survey = cluster.survey();
    List<Census.Entry> entries = new ArrayList<>();
    List<String> unheard = new ArrayList<>();
    for (Member voter : cluster.voters()) {
      if (!survey.isUp(voter)) {
        unheard.add("Node " + voter.getName() + " " + survey.answer(voter).problem() + ".");
        continue;
      }
      try {
        call(voter, question).forEach(user -> entries.add(new Census.Entry(voter.getName(), user)));
      } catch (Failure e) {
        unheard.add(String.valueOf(e.getMessage()));
      }
    }
    if (unheard.size() == cluster.voters().size()) {
      throw new Failure("No voter answers; see `caucus status`. " + unheard.getFirst());
    }
    return Census.of(entries, unheard);
  }

  private <T> T call(Member node, Function<LocksAdminBlockingStub, T> question) {
    try {
      return question.apply(
          LocksAdminGrpc.newBlockingStub(cluster.channel(node)).withDeadlineAfter(CALL_LIMIT));
    } catch (StatusRuntimeException e) {
      throw new Failure(
          "The call to node %s failed (%s); see `caucus status`."
              .formatted(node.getName(), e.getStatus().getDescription()),
          e);
    }
  }
}
