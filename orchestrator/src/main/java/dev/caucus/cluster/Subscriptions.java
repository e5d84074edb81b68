package dev.caucus.cluster;

import dev.caucus.v1.Member;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Keeps a stream open to every member, also to those that come back, move or are added. */
final class Subscriptions implements AutoCloseable {
  private static final Duration RETRY = Duration.ofMillis(200);

  private final Cluster cluster;
  private final Consumer<Member> reader;
  private final BiConsumer<Member, StatusRuntimeException> onBreak;
  private final Map<String, Thread> threads = new HashMap<>();

  /** The reader opens one stream and reads it to its end. Each member has its own thread. */
  Subscriptions(
      Cluster cluster,
      Consumer<Member> reader,
      BiConsumer<Member, StatusRuntimeException> onBreak) {
    this.cluster = cluster;
    this.reader = reader;
    this.onBreak = onBreak;
  }

  /** Subscribes to the members that have no subscription yet. */
  void extend() {
    for (Member member : cluster.membership().getMembersList()) {
      threads.computeIfAbsent(
          member.getName(), name -> Thread.ofPlatform().daemon().start(() -> follow(name)));
    }
  }

  @Override
  public void close() {
    threads.values().forEach(Thread::interrupt);
  }

  private void follow(String name) {
    try {
      while (true) {
        Member member = cluster.member(name);
        try {
          reader.accept(member);
        } catch (StatusRuntimeException e) {
          onBreak.accept(member, e);
        }
        Thread.sleep(RETRY);
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }
}
