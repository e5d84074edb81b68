package dev.caucus.cluster;

import com.google.common.util.concurrent.ListenableFuture;
import dev.caucus.transport.Address;
import dev.caucus.v1.ControlGrpc;
import dev.caucus.v1.DescribeRequest;
import dev.caucus.v1.Description;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Describe calls under way. Closing it cancels those that are still open. */
final class Inquiry implements AutoCloseable {
  static final DescribeRequest REQUEST =
      DescribeRequest.newBuilder().setWithMembership(true).build();

  private final Connections connections;
  private final Set<Address> askedTwice = new HashSet<>();
  private final Map<Address, Future<Description>> open = new HashMap<>();
  private final Map<Address, Answer> answers = new HashMap<>();
  private final BlockingQueue<Address> arrivals = new LinkedBlockingQueue<>();

  Inquiry(Connections connections) {
    this.connections = connections;
  }

  void ask(Address address) {
    ListenableFuture<Description> call =
        ControlGrpc.newFutureStub(connections.channel(address)).describe(REQUEST);
    open.put(address, call);
    call.addListener(() -> arrivals.add(address), Runnable::run);
  }

  /**
   * Waits for every answer, until none has come for this long. Patience counts from the latest
   * answer because many handshakes at once are slow, and that must not look like silence.
   */
  boolean await(Duration patience) {
    return await(patience, answer -> false);
  }

  /** The same, but also stops at an answer that is enough. */
  boolean await(Duration patience, Predicate<Answer> enough) {
    try {
      while (!open.isEmpty()) {
        Address address = arrivals.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
        if (address == null) {
          return false;
        }
        Future<Description> call = open.remove(address);
        if (call != null && take(address, outcome(call)) && enough.test(answer(address))) {
          break;
        }
      }
      return true;
    } catch (InterruptedException e) {
      throw Waiting.interrupted(e);
    }
  }

  /** Stops waiting for an address, unless it has answered. */
  void giveUp(Address address, Answer reason) {
    Future<Description> call = open.get(address);
    if (call != null && call.cancel(true)) {
      open.remove(address);
      answers.put(address, reason);
    }
  }

  Answer answer(Address address) {
    return answers.getOrDefault(address, Answer.SILENT);
  }

  @Override
  public void close() {
    open.values().forEach(call -> call.cancel(true));
  }

  /** A broken connection does not show whether the process has died, so that takes a new one. */
  private boolean take(Address address, Answer answer) {
    if (answer.equals(Answer.SILENT) && askedTwice.add(address)) {
      ask(address);
      return false;
    }
    answers.put(address, answer);
    return true;
  }

  private static Answer outcome(Future<Description> call) throws InterruptedException {
    try {
      return Answer.of(call.get());
    } catch (ExecutionException e) {
      return Answer.of(e);
    }
  }
}
