package dev.caucus.transport;

import dev.caucus.v1.Envelope;
import dev.caucus.v1.Frame;
import dev.caucus.v1.Receipt;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The FIFO channel to one peer. It queues while it first connects, drops while the peer is down,
 * and keeps dialling. Its owner hears of every break, because a break may lose messages.
 */
final class Link implements Connection.Listener {
  private static final long REDIAL_NANOS = Duration.ofMillis(250).toNanos();
  private static final long RECEIPT_EVERY_NANOS = Duration.ofMillis(500).toNanos();
  private static final long STALL_NANOS = Duration.ofSeconds(1).toNanos();
  // Generous, since the peer's host has answered: a crowded machine shakes hands slowly.
  private static final long HANDSHAKE_NANOS = Duration.ofSeconds(20).toNanos();
  private static final int FRAME_BYTES = 64 << 10;
  private static final int QUEUE_BYTES = 8 << 20;
  private static final int BYTES_PER_ENVELOPE = 96;

  private final String peer;
  private final Dialer dialer;
  private final Mesh.Owner owner;
  private final ArrayDeque<Envelope> queue = new ArrayDeque<>();
  private final Runnable flushTask = this::flush;
  private int queuedBytes;
  private boolean flushDue;

  private @Nullable Connection current;
  private @Nullable Connection attempt;
  private Loop.@Nullable Alarm alarm;
  private @Nullable Outage outage;
  private Receipt known = Receipt.getDefaultInstance();
  private long askedAtNanos;
  private boolean receiptOwed;

  Link(String peer, Dialer dialer, Mesh.Owner owner) {
    this.peer = peer;
    this.dialer = dialer;
    this.owner = owner;
  }

  boolean isUp() {
    return current != null;
  }

  @Nullable Outage outage() {
    return outage;
  }

  /** Returns false if the envelope was dropped. */
  boolean send(Envelope envelope) {
    if (outage != null) {
      return false;
    }
    queue.add(envelope);
    queuedBytes += weight(envelope);
    if (queuedBytes > QUEUE_BYTES) {
      fail(new Outage("it reads too slowly", false));
      return false;
    }
    flushSoon();
    return true;
  }

  /** All that one turn of the loop sends goes out in one frame. */
  void flushSoon() {
    if (!flushDue) {
      flushDue = true;
      dialer.loop().execute(flushTask);
    }
  }

  /** The peer has just called, so it is there. */
  void heardFrom(long boot) {
    if (current != null && known.getBoot() != boot) {
      fail(new Outage("it restarted", false));
    }
    retry();
  }

  /** If the link is down, dials now and queues meanwhile. */
  void retry() {
    if (outage != null) {
      outage = null;
      dial();
    }
  }

  void dial() {
    endAttempt();
    Address address = owner.addressOf(peer);
    if (address == null) {
      alarm = dialer.loop().after(REDIAL_NANOS, this::dial);
      return;
    }
    Connection dialled = new Connection(dialer, address, owner.helloTo(peer), this);
    attempt = dialled;
    Status silent = Status.DEADLINE_EXCEEDED.withDescription("it does not answer");
    alarm = dialer.loop().after(HANDSHAKE_NANOS, () -> onClosed(dialled, silent));
  }

  /** Drops the connection and all that is queued, and dials again shortly. */
  void fail(Outage cause) {
    close();
    boolean isNews = !cause.equals(outage);
    outage = cause;
    alarm = dialer.loop().after(REDIAL_NANOS, this::dial);
    if (isNews) {
      owner.onDown(peer, cause);
    }
  }

  void close() {
    endAttempt();
    if (current != null) {
      current.close();
      current = null;
    }
    queue.clear();
    queuedBytes = 0;
  }

  @Override
  public void onReceipt(Connection connection, Receipt receipt) {
    receiptOwed = false;
    if (connection.equals(current)) {
      endAttempt();
      return;
    }
    attempt = null;
    if (current != null) {
      fail(new Outage("its connection stalled", false));
    }
    endAttempt();
    current = connection;
    known = receipt;
    outage = null;
    askedAtNanos = System.nanoTime();
    flush();
    owner.onUp(peer);
  }

  @Override
  public void onWritable() {
    flush();
  }

  @Override
  public void onClosed(Connection connection, Status status) {
    if (current == null || connection.equals(current)) {
      fail(Outage.of(status, current != null));
    } else {
      endAttempt();
      alarm = dialer.loop().after(REDIAL_NANOS, this::dial);
    }
  }

  private void flush() {
    flushDue = false;
    Connection connection = current;
    if (connection == null) {
      return;
    }
    long now = System.nanoTime();
    // A paused peer and a dead route look alike. Keep the old connection until a new one proves
    // better, so that a mere pause loses nothing.
    if (receiptOwed && alarm == null && now - askedAtNanos > STALL_NANOS) {
      dial();
    }
    News news = owner.news();
    while ((!queue.isEmpty() || news.isNewTo(known)) && connection.isWritable()) {
      Frame.Builder frame = Frame.newBuilder();
      if (news.isNewTo(known)) {
        known = news.tell(frame, known);
      }
      if (!receiptOwed && now - askedAtNanos > RECEIPT_EVERY_NANOS) {
        receiptOwed = true;
        askedAtNanos = now;
        frame.setWantsReceipt(true);
      }
      int floor = queuedBytes - FRAME_BYTES;
      while (!queue.isEmpty() && queuedBytes > floor) {
        Envelope envelope = queue.remove();
        queuedBytes -= weight(envelope);
        frame.addEnvelopes(envelope);
      }
      connection.write(frame.build());
    }
  }

  private void endAttempt() {
    if (alarm != null) {
      alarm.cancel();
      alarm = null;
    }
    if (attempt != null) {
      attempt.close();
      attempt = null;
    }
  }

  private static int weight(Envelope envelope) {
    return envelope.getBody().size() + BYTES_PER_ENVELOPE;
  }
}
