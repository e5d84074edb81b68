package dev.caucus.cli;

import dev.caucus.admin.Census;
import dev.caucus.admin.LockAdmin;
import dev.caucus.cluster.Cluster;
import dev.caucus.cluster.EventFeed;
import dev.caucus.cluster.Survey;
import dev.caucus.console.Failure;
import dev.caucus.console.Json;
import dev.caucus.machine.InputException;
import dev.caucus.v1.Event;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What {@code status}, {@code locks} and {@code events} would say now, over connections that stay
 * open. It outlives the cluster, and finds the one that the next {@code up} starts.
 */
final class DashboardFeed implements AutoCloseable {
  private static final int EVENTS_KEPT = 300;
  private static final int LOCK_USERS_SHOWN = 100;

  private final Supplier<Cluster> connector;
  // A set, because a node tells its events again to each new connection.
  private final NavigableSet<Event> events =
      new TreeSet<>(
          Comparator.comparingLong(Event::getEpochMicros)
              .thenComparing(Event::getNode)
              .thenComparing(Event::getSentence));
  private @Nullable Connection connection;

  private record Connection(Cluster cluster, Thread follower) {}

  /** Throws as {@code status} would if there is no cluster. */
  DashboardFeed(Supplier<Cluster> connector) {
    this.connector = connector;
    connection = connect();
  }

  synchronized Map<String, ?> state() {
    try {
      if (connection == null) {
        connection = connect();
      }
      Cluster cluster = connection.cluster();
      Survey survey = cluster.survey();
      Map<String, ?> state =
          Json.object(
              "status", new StatusReport(survey, cluster.pids()).json(),
              "locks", locks(cluster),
              "events", recentEvents(),
              "now", Instant.now());
      if (survey.up().isEmpty()) {
        close();
      }
      return state;
    } catch (Failure | InputException e) {
      close();
      return Json.object("problem", e.getMessage());
    }
  }

  @Override
  public synchronized void close() {
    if (connection != null) {
      connection.follower().interrupt();
      connection.cluster().close();
      connection = null;
    }
  }

  private Connection connect() {
    Cluster cluster = connector.get();
    return new Connection(cluster, Thread.ofPlatform().daemon().start(() -> follow(cluster)));
  }

  private void follow(Cluster cluster) {
    try {
      new EventFeed(cluster).follow(this::keep);
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean keep(Event event) {
    synchronized (events) {
      if (events.add(event) && events.size() > EVENTS_KEPT) {
        events.removeFirst();
      }
    }
    return true;
  }

  private List<?> recentEvents() {
    synchronized (events) {
      return events.stream().map(EventLines::json).toList();
    }
  }

  private static Map<String, ?> locks(Cluster cluster) {
    Census census;
    try {
      census = new LockAdmin(cluster).census("");
    } catch (Failure e) {
      census = new Census(List.of(), List.of(), List.of(String.valueOf(e.getMessage())));
    }
    return Json.object(
        "holders", first(census.holders()),
        "waiters", first(census.waiters()),
        "total", census.holders().size() + census.waiters().size(),
        "unheard", census.unheard());
  }

  private static List<?> first(List<Census.Entry> entries) {
    return entries.stream().limit(LOCK_USERS_SHOWN).map(Census.Entry::json).toList();
  }
}
