package dev.caucus.locks;

import dev.caucus.permits.Listing;
import dev.caucus.permits.Request;
import dev.caucus.quorum.Standing;
import dev.caucus.v1.DrainProgress;
import dev.caucus.v1.DrainRequest;
import dev.caucus.v1.ListLocksRequest;
import dev.caucus.v1.LockUser;
import dev.caucus.v1.LockUsers;
import dev.caucus.v1.LocksAdminGrpc;
import dev.caucus.v1.RevokeRequest;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

/** The operators' gRPC service. */
final class AdminService extends LocksAdminGrpc.LocksAdminImplBase {
  private static final int USERS_PER_PAGE = 1_000;

  private final LockServer server;

  AdminService(LockServer server) {
    this.server = server;
  }

  @Override
  public void list(ListLocksRequest request, StreamObserver<LockUsers> responses) {
    try {
      PermitsNode node = server.node();
      var call = (ServerCallStreamObserver<LockUsers>) responses;
      call.setOnCancelHandler(() -> {});
      call.setOnReadyHandler(
          new Pager(node.view().listing(node.nowNanos()), request.getLock(), call));
    } catch (StatusRuntimeException refusal) {
      responses.onError(refusal);
    }
  }

  @Override
  public void revoke(RevokeRequest request, StreamObserver<LockUsers> responses) {
    answer(responses, node -> revoke(node, request));
  }

  private static LockUsers revoke(PermitsNode node, RevokeRequest request) {
    if (request.getSlot() < 0) {
      throw Status.INVALID_ARGUMENT
          .withDescription("Slots start at 0; leave the slot out to revoke them all.")
          .asRuntimeException();
    }
    LockUsers.Builder revoked = LockUsers.newBuilder();
    for (Listing.Holder holder : node.view().listing(node.nowNanos()).holders()) {
      if (holder.lock().equals(request.getLock())
          && (!request.hasSlot() || holder.slot() == request.getSlot())) {
        revoked.addUsers(Messages.user(holder));
      }
    }
    int slot = request.hasSlot() ? request.getSlot() : Request.Revoke.EVERY_SLOT;
    node.input(new Request.Revoke(request.getLock(), slot));
    return revoked.build();
  }

  @Override
  public void drain(DrainRequest request, StreamObserver<DrainProgress> responses) {
    answer(responses, node -> drain(node, request.getDraining()));
  }

  private static DrainProgress drain(PermitsNode node, boolean draining) {
    if (node.view().standing(node.nowNanos()).draining() != draining) {
      node.input(new Request.Drain(draining));
    }
    Standing standing = node.view().standing(node.nowNanos());
    return DrainProgress.newBuilder()
        .setHolders(node.view().holderCount())
        .setLeads(standing.leader() != null && standing.leader().name().equals(node.name()))
        .build();
  }

  private <T> void answer(StreamObserver<T> responses, Function<PermitsNode, T> handler) {
    try {
      responses.onNext(handler.apply(server.node()));
      responses.onCompleted();
    } catch (StatusRuntimeException refusal) {
      responses.onError(refusal);
    }
  }

  /** Makes each page only when the reader has room for it, so a long listing stalls nothing. */
  private static final class Pager implements Runnable {
    private final Deque<Listing.Holder> holders;
    private final Deque<Listing.Waiter> waiters;
    private final ServerCallStreamObserver<LockUsers> call;
    private boolean finished;

    Pager(Listing listing, String lock, ServerCallStreamObserver<LockUsers> call) {
      this.call = call;
      holders = new ArrayDeque<>(listing.holders());
      waiters = new ArrayDeque<>(listing.waiters());
      if (!lock.isEmpty()) {
        holders.removeIf(holder -> !holder.lock().equals(lock));
        waiters.removeIf(waiter -> !waiter.lock().equals(lock));
      }
    }

    @Override
    public void run() {
      while (!finished && call.isReady()) {
        LockUsers.Builder page = LockUsers.newBuilder();
        while (page.getUsersCount() < USERS_PER_PAGE && hasMore()) {
          page.addUsers(next());
        }
        call.onNext(page.build());
        if (!hasMore()) {
          finished = true;
          call.onCompleted();
        }
      }
    }

    private boolean hasMore() {
      return !holders.isEmpty() || !waiters.isEmpty();
    }

    private LockUser next() {
      return holders.isEmpty() ? Messages.user(waiters.remove()) : Messages.user(holders.remove());
    }
  }
}
