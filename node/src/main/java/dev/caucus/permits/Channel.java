package dev.caucus.permits;

import dev.caucus.permits.PermitMessage.Ack;
import dev.caucus.permits.PermitMessage.Data;
import dev.caucus.quorum.Station;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * This node's end of the exactly-once, ordered channel to one peer in one epoch. Notes travel in
 * batches, and only so many batches are under way, so a flood of requests never swamps the link.
 */
final class Channel {
  private static final int NOTES_PER_BATCH = 128;
  private static final int WINDOW = 64;
  private static final int ACK_EVERY = WINDOW / 4;

  private final transient Station station;
  private final transient Router router;
  private final int peer;
  private final long epoch;
  private final ArrayDeque<Note> unsent = new ArrayDeque<>();
  private final ArrayDeque<Sent> unacknowledged = new ArrayDeque<>();
  private final TreeMap<Long, List<Note>> arrived = new TreeMap<>();
  private long sent;
  private long received;
  private int acksOwed;

  Channel(Station station, Router router, int peer, long epoch) {
    this.station = station;
    this.router = router;
    this.peer = peer;
    this.epoch = epoch;
  }

  void post(Note note) {
    unsent.add(note);
  }

  int backlog() {
    return unsent.size();
  }

  /** Sends what the window allows. Acknowledgements ride along, or wait until several are due. */
  void flush() {
    while (!unsent.isEmpty() && unacknowledged.size() < WINDOW) {
      int size = Math.min(unsent.size(), NOTES_PER_BATCH);
      List<Note> notes = new ArrayList<>(size);
      while (notes.size() < size) {
        notes.add(unsent.remove());
      }
      Data data = new Data(epoch, sent++, received, notes);
      unacknowledged.add(new Sent(data, station.now()));
      router.send(peer, data);
      acksOwed = 0;
    }
    if (acksOwed >= ACK_EVERY) {
      acknowledge();
    }
  }

  void tick() {
    if (acksOwed > 0) {
      acknowledge();
    }
    // The peer may sit on its acknowledgement for a tick.
    long overdue = station.now() - station.timing().tick() * 3 / 2;
    int resent = 0;
    for (Sent batch : unacknowledged) {
      if (batch.at() > overdue || resent++ == ACK_EVERY) {
        break;
      }
      router.sendEveryWay(peer, batch.data());
    }
  }

  private void acknowledge() {
    acksOwed = 0;
    router.send(peer, new Ack(epoch, received));
  }

  void onData(Data data) {
    onAcknowledged(data.received());
    if (data.sequence() >= received) {
      arrived.put(data.sequence(), data.notes());
    } else {
      acksOwed = Math.max(acksOwed, 1);
    }
  }

  void onAcknowledged(long count) {
    while (!unacknowledged.isEmpty() && unacknowledged.element().data().sequence() < count) {
      unacknowledged.remove();
    }
  }

  /** The next batch in order, if it has come. */
  @Nullable List<Note> take() {
    List<Note> notes = arrived.isEmpty() ? null : arrived.remove(received);
    if (notes != null) {
      received++;
      acksOwed++;
    }
    return notes;
  }

  private record Sent(Data data, long at) {}
}
