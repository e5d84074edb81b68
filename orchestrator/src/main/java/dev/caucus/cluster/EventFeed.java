package dev.caucus.cluster;

import dev.caucus.console.Failure;
import dev.caucus.v1.Event;
import dev.caucus.v1.EventsRequest;
import dev.caucus.v1.Member;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The members' events as one sequence. Each member remembers its own, since its last start. */
public final class EventFeed {
  private static final int BACKLOG = 1024;
  private static final Duration MEMBERSHIP_CHECK = Duration.ofSeconds(5);

  private final Cluster cluster;
  private final Map<String, Long> readUpToMicros = new ConcurrentHashMap<>();

  public EventFeed(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Oldest first. Tells {@code missing} of each member whose events cannot be had. */
  public List<Event> history(Consumer<String> missing) {
    Survey survey = cluster.survey();
    if (survey.up().isEmpty()) {
      throw new Failure("No process of the cluster answers; see `caucus status` and their logs.");
    }
    List<Event> events = new ArrayList<>();
    for (Member member : survey.membership().getMembersList()) {
      String problem =
          survey.isUp(member) ? collect(member, events) : survey.answer(member).problem();
      if (!problem.isEmpty()) {
        missing.accept("Left out: " + Members.title(member) + " " + problem + ".");
      }
    }
    events.sort(Comparator.comparingLong(Event::getEpochMicros));
    return events;
  }

  /** Gives each event that {@link #history} has not, for as long as the listener returns true. */
  public void follow(Predicate<Event> listener) throws InterruptedException {
    BlockingQueue<Event> arrivals = new ArrayBlockingQueue<>(BACKLOG);
    try (Subscriptions subscriptions =
        new Subscriptions(cluster, member -> relay(member, arrivals), (member, failure) -> {})) {
      while (true) {
        subscriptions.extend();
        Event event = arrivals.poll(MEMBERSHIP_CHECK.toSeconds(), TimeUnit.SECONDS);
        if (event == null) {
          cluster.survey();
        } else if (!listener.test(event)) {
          return;
        }
      }
    }
  }

  /** Returns what went wrong, or nothing. */
  private String collect(Member member, List<Event> events) {
    try {
      cluster
          .control(member)
          .withDeadlineAfter(Connections.CALL_LIMIT)
          .events(EventsRequest.getDefaultInstance())
          .forEachRemaining(event -> events.add(noted(member, event)));
      return "";
    } catch (StatusRuntimeException e) {
      return Answer.of(e).problem();
    }
  }

  private void relay(Member member, BlockingQueue<Event> arrivals) {
    // Each new stream begins with all that the member remembers.
    long replayedUpTo = readUpToMicros.getOrDefault(member.getName(), Long.MIN_VALUE);
    Iterator<Event> stream =
        cluster.control(member).events(EventsRequest.newBuilder().setFollow(true).build());
    try {
      while (stream.hasNext()) {
        Event event = stream.next();
        if (event.getEpochMicros() > replayedUpTo) {
          replayedUpTo = Long.MIN_VALUE;
          arrivals.put(noted(member, event));
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private Event noted(Member member, Event event) {
    readUpToMicros.put(member.getName(), event.getEpochMicros());
    return event;
  }
}
