package dev.caucus.bench.clients;

import com.google.common.base.Preconditions;
import dev.caucus.bench.rig.Child;
import dev.caucus.bench.rig.Rig;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.OptionalLong;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** The harness's end of a {@link Worker}. */
public record Contender(Child process) implements AutoCloseable {
  // Time for every process to hear of a load and to start its threads.
  private static final long LEAD_IN_NANOS = 200_000_000;

  /** What all the processes did under one load. */
  public record Outcome(Histogram waits, long mostHolders) {}

  /** Every library runs with the same flags. */
  public static Contender start(Rig rig, Object... arguments) {
    return new Contender(rig.java(Worker.class, "-XX:+UseSerialGC").with(arguments).start());
  }

  /** Waits until it is connected. */
  public long timeoutMillis() {
    return process.await("^connected").number(1);
  }

  /** Returns at once, with the time from which to wait for the grant. */
  public long ask(String lock) {
    return process.tell("take", lock);
  }

  public long grantedAt(long askedNanos) {
    return process.await("^granted", askedNanos).number(1);
  }

  /** Gives the time just before the release. */
  public long release() {
    return process.await("^released", process.tell("release")).number(1);
  }

  /** When the library said that the permit asked for at that time was lost, if it has. */
  public OptionalLong lostAt(long askedNanos) {
    return process.lines("^granted", askedNanos).stream()
        .flatMap(grant -> process.lines("^lost", grant.nanos()).stream())
        .mapToLong(loss -> loss.number(1))
        .min();
  }

  @Override
  public void close() {
    process.close();
  }

  /** Throws if a lock ever has more holders than permits. */
  public static Outcome run(Rig rig, List<Contender> all, Workload load, Duration length)
      throws DataFormatException {
    List<Contender> busy = all.subList(0, load.processes());
    Path shared = rig.path("holders");
    long told = System.nanoTime();
    long from = told + LEAD_IN_NANOS;
    long until = from + length.toNanos();
    for (Contender each : busy) {
      each.process.tell(
          "load",
          load.threads(),
          load.permits(),
          load.names(),
          load.holdMicros(),
          from,
          until,
          shared);
    }
    Rig.sleepMillis((until - told) / 1_000_000);
    Histogram waits = new Histogram(2);
    long most = 0;
    for (Contender each : busy) {
      Child.Line done = each.process.await("^done", told);
      most = Math.max(most, done.number(1));
      ByteBuffer packed = ByteBuffer.wrap(Base64.getDecoder().decode(done.word(2)));
      waits.add(Histogram.decodeFromCompressedByteBuffer(packed, 0));
    }
    Preconditions.checkState(most <= load.mostHolders(), "%s held at once under %s", most, load);
    return new Outcome(waits, most);
  }
}
