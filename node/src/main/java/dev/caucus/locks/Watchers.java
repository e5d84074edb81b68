package dev.caucus.locks;

import dev.caucus.machine.NodeId;
import dev.caucus.quorum.LeaseTiming;
import dev.caucus.quorum.Standing;
import dev.caucus.transport.Loop;
import dev.caucus.v1.Member;
import dev.caucus.v1.WatchLeaderResponse;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The open {@code WatchLeader} calls. Nothing is queued for one that does not read. */
final class Watchers {
  private final Loop loop;
  private final Set<Watcher> watchers = new LinkedHashSet<>();
  private @Nullable PermitsNode node;
  private Loop.@Nullable Alarm nextRefresh;
  private @Nullable WatchLeaderResponse lastDescribed;
  private boolean comparing;

  Watchers(Loop loop) {
    this.loop = loop;
  }

  int count() {
    return watchers.size();
  }

  Runnable add(
      PermitsNode watched, StreamObserver<WatchLeaderResponse> client, BooleanSupplier ready) {
    node = watched;
    Watcher watcher = new Watcher(client, ready);
    watchers.add(watcher);
    watcher.tell(describe(watched), watched.nowNanos());
    if (nextRefresh == null) {
      refreshAfter(0);
    }
    return () -> watchers.remove(watcher);
  }

  void refreshSoon() {
    if (!watchers.isEmpty() && !comparing) {
      comparing = true;
      loop.execute(this::refreshIfChanged);
    }
  }

  private void refreshIfChanged() {
    comparing = false;
    if (node != null && !describe(node).equals(lastDescribed)) {
      refreshAfter(0);
    }
  }

  void endAll(Status reason) {
    List<Watcher> ending = List.copyOf(watchers);
    watchers.clear();
    node = null;
    ending.forEach(watcher -> watcher.client.onError(reason.asRuntimeException()));
  }

  private void refreshAfter(long delayNanos) {
    if (nextRefresh != null) {
      nextRefresh.cancel();
    }
    nextRefresh = loop.after(delayNanos, this::refresh);
  }

  private void refresh() {
    nextRefresh = null;
    if (node == null || watchers.isEmpty()) {
      return;
    }
    WatchLeaderResponse latest = describe(node);
    lastDescribed = latest;
    long now = node.nowNanos();
    for (Watcher watcher : List.copyOf(watchers)) {
      if (watcher.needs(latest, now)) {
        watcher.tell(latest, now);
      }
    }
    refreshAfter(new LeaseTiming(latest.getLeaseNanos()).tick());
  }

  private static WatchLeaderResponse describe(PermitsNode node) {
    Standing standing = node.view().standing(node.nowNanos());
    WatchLeaderResponse.Builder response =
        WatchLeaderResponse.newBuilder()
            .setTerm(standing.term())
            .setLeaseNanos(node.membership().getLeaseNanos());
    NodeId leader = standing.leader();
    for (Member member : node.membership().getMembersList()) {
      if (leader != null && member.getName().equals(leader.name())) {
        response.setLeader(member.getName()).setAddress(member.getAddress());
      }
    }
    return response.build();
  }

  private static final class Watcher {
    private final StreamObserver<WatchLeaderResponse> client;
    private final BooleanSupplier ready;
    private @Nullable WatchLeaderResponse told;
    private long toldAtNanos;

    Watcher(StreamObserver<WatchLeaderResponse> client, BooleanSupplier ready) {
      this.client = client;
      this.ready = ready;
    }

    boolean needs(WatchLeaderResponse latest, long nowNanos) {
      boolean repeatIsDue = nowNanos - toldAtNanos >= latest.getLeaseNanos() / 2;
      return (repeatIsDue || !latest.equals(told)) && ready.getAsBoolean();
    }

    void tell(WatchLeaderResponse latest, long nowNanos) {
      told = latest;
      toldAtNanos = nowNanos;
      client.onNext(latest);
    }
  }
}
