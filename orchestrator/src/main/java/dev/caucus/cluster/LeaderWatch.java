package dev.caucus.cluster;

import dev.caucus.v1.Description;
import dev.caucus.v1.Member;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;

/** Follows the latest election through the nodes' own notices, with no polling delay. */
public final class LeaderWatch {
  /** Streams are renewed this often, which is how a frozen node's last word goes stale. */
  private static final Duration STREAM_LIFE = Duration.ofSeconds(3);

  private final Cluster cluster;
  private final Map<String, Answer> answers = new ConcurrentHashMap<>();
  private final Semaphore news = new Semaphore(0);

  public LeaderWatch(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Gives the leadership now and at each change, for as long as the listener returns true. */
  public void watch(Predicate<Leadership> listener) throws InterruptedException {
    Survey first = cluster.survey();
    for (Member member : first.membership().getMembersList()) {
      answers.put(member.getName(), first.answer(member));
    }
    Leadership last = null;
    try (Subscriptions subscriptions = new Subscriptions(cluster, this::read, this::broken)) {
      while (true) {
        Leadership now = new Survey(cluster.membership(), answers).latest();
        if (!now.equals(last) && !listener.test(now)) {
          return;
        }
        last = now;
        subscriptions.extend();
        news.acquire();
        news.drainPermits();
      }
    }
  }

  private void read(Member member) {
    while (true) {
      Iterator<Description> stream =
          cluster.control(member).withDeadlineAfter(STREAM_LIFE).watch(Inquiry.REQUEST);
      // A stream that ends before its first answer is broken.
      take(member, stream.next());
      try {
        stream.forEachRemaining(description -> take(member, description));
        return;
      } catch (StatusRuntimeException e) {
        if (e.getStatus().getCode() != Status.Code.DEADLINE_EXCEEDED) {
          throw e;
        }
      }
    }
  }

  private void take(Member member, Description description) {
    cluster.adopt(description.getMembership());
    note(member, Answer.of(description));
  }

  private void broken(Member member, StatusRuntimeException failure) {
    boolean silent = failure.getStatus().getCode() == Status.Code.DEADLINE_EXCEEDED;
    note(member, silent ? Answer.SILENT : Answer.NOT_RUNNING);
  }

  private void note(Member member, Answer answer) {
    answers.put(member.getName(), answer);
    news.release();
  }
}
