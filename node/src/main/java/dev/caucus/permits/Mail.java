package dev.caucus.permits;

import dev.caucus.permits.PermitMessage.Ack;
import dev.caucus.permits.PermitMessage.Data;
import dev.caucus.quorum.Station;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The notes of one epoch, to and from every voter. Notes to this node never leave it. */
final class Mail {
  private static final int MOST_UNSENT_NOTES = 200_000;

  private final transient Station station;
  private final long epoch;
  private final Channel[] channels;
  private final ArrayDeque<Note> inbox = new ArrayDeque<>();

  /** Whether a channel has had traffic in this event. Most events need not look at any. */
  private boolean stirred;

  /** The channel posted to last. It goes first, since a token is posted after the mere news. */
  private int latest;

  Mail(Station station, Router router, long epoch) {
    this.station = station;
    this.epoch = epoch;
    channels = new Channel[station.voters().size()];
    Arrays.setAll(channels, peer -> new Channel(station, router, peer, epoch));
  }

  long epoch() {
    return epoch;
  }

  void post(int rank, Note note) {
    if (rank == station.rank()) {
      inbox.add(note);
    } else {
      channels[rank].post(note);
      latest = rank;
      stirred = true;
    }
  }

  void onData(int rank, Data data) {
    if (data.epoch() == epoch) {
      channels[rank].onData(data);
      stirred = true;
    }
  }

  void onAck(int rank, Ack ack) {
    if (ack.epoch() == epoch) {
      channels[rank].onAcknowledged(ack.received());
      stirred = true;
    }
  }

  /** The next note that is due. */
  @Nullable Note take() {
    for (int rank = 0; stirred && inbox.isEmpty() && rank < channels.length; rank++) {
      List<Note> batch = channels[rank].take();
      if (batch != null) {
        inbox.addAll(batch);
      }
    }
    return inbox.poll();
  }

  void flush() {
    if (stirred) {
      stirred = false;
      for (int i = 0; i < channels.length; i++) {
        channels[(latest + i) % channels.length].flush();
      }
      latest = 0;
    }
  }

  void tick() {
    for (Channel channel : channels) {
      channel.tick();
    }
  }

  /** True only if a member is gone and no leader has been able to recover for a long time. */
  boolean isClogged() {
    for (Channel channel : channels) {
      if (channel.backlog() > MOST_UNSENT_NOTES) {
        return true;
      }
    }
    return false;
  }
}
