package dev.caucus.daemon;

import dev.caucus.transport.Loop;
import dev.caucus.v1.Event;
import io.grpc.stub.ServerCallStreamObserver;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** The latest events, for {@code caucus events} and the log. Its readers never hold it up. */
final class EventLog implements AutoCloseable {
  private static final int KEPT = 10_000;

  private final Self self;
  private final Loop loop;
  private final List<Event> ring = new ArrayList<>();
  private final List<Reader> followers = new ArrayList<>();
  // A log's file or pipe may block, so it has a thread of its own and drops what it cannot keep.
  private final ExecutorService logger =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(KEPT),
          Thread.ofPlatform().name("caucus-log").daemon().factory(),
          new ThreadPoolExecutor.DiscardPolicy());
  private long count;

  EventLog(Self self, Loop loop) {
    this.self = self;
    this.loop = loop;
  }

  static Event.Builder event(String algorithm, String kind, String sentence) {
    return Event.newBuilder().setAlgorithm(algorithm).setKind(kind).setSentence(sentence);
  }

  /** Callable from any thread. */
  void add(Event.Builder draft) {
    Event event = stamp(draft);
    log(event.getAlgorithm() + " " + event.getKind() + ": " + event.getSentence());
    loop.enter(
        () -> {
          if (count < KEPT) {
            ring.add(event);
          } else {
            ring.set((int) (count % KEPT), event);
          }
          count++;
          List.copyOf(followers).forEach(Reader::catchUp);
        });
  }

  /** For the log alone. A user's text cannot forge a line in it. */
  void log(String line) {
    logger.execute(() -> LoggerFactory.getLogger("caucus").info(line.replaceAll("\\p{Cc}", "?")));
  }

  /** Call on the loop. */
  void stream(ServerCallStreamObserver<Event> out, boolean follow) {
    Reader reader = new Reader(out, follow);
    followers.add(reader);
    out.setOnCancelHandler(() -> followers.remove(reader));
    out.setOnReadyHandler(reader::catchUp);
    reader.catchUp();
  }

  @Override
  public void close() {
    logger.shutdown();
  }

  private Event stamp(Event.Builder draft) {
    long micros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    return draft.setEpochMicros(micros).setNode(self.name()).build();
  }

  private final class Reader {
    private final ServerCallStreamObserver<Event> out;
    private final long end;
    private long next = Math.max(0, count - KEPT);

    Reader(ServerCallStreamObserver<Event> out, boolean follow) {
      this.out = out;
      this.end = follow ? Long.MAX_VALUE : count;
    }

    void catchUp() {
      while (next < Math.min(end, count) && out.isReady()) {
        long missed = count - KEPT - next;
        if (missed > 0) {
          next += missed;
          out.onNext(stamp(event("", "gap", missed + " events were dropped unread.")));
        } else {
          out.onNext(ring.get((int) (next++ % KEPT)));
        }
      }
      if (next >= end && followers.remove(this)) {
        out.onCompleted();
      }
    }
  }
}
