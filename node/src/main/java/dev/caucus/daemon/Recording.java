package dev.caucus.daemon;

import com.google.protobuf.ByteString;
import dev.caucus.machine.Machine;
import dev.caucus.trace.Step;
import dev.caucus.trace.StepRecorder;
import dev.caucus.v1.Reading;
import dev.caucus.wire.RecordCodec;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.List;

/** One process's steps, kept until the orchestrator has read them. */
final class Recording {
  private static final int BYTES_PER_READING = 512 << 10;
  private static final int FULL_BYTES = 2 << 20;

  private final StepRecorder recorder;
  private final RecordCodec codec = new RecordCodec(Step.class, List.of());
  private final ArrayDeque<ByteString> unread = new ArrayDeque<>();
  // Steps bear the wall clock's time, the best hint at their order across processes.
  private final long epochOfClockNanos =
      ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()) - System.nanoTime();
  private long forgotten;
  private long unreadBytes;

  Recording(boolean withVariables) {
    recorder = new StepRecorder(withVariables);
  }

  StepRecorder recorder() {
    return recorder;
  }

  void endStep(Machine<?> machine, long clockNanos, Step.Kind kind, long message, String detail) {
    long timeNanos = clockNanos + epochOfClockNanos;
    ByteString step = codec.encode(recorder.endStep(machine, timeNanos, kind, message, detail));
    unread.add(step);
    unreadBytes += step.size();
  }

  /** The machine should wait for the reader, so that a long run needs no more memory. */
  boolean isFull() {
    return unreadBytes > FULL_BYTES;
  }

  void fill(Reading.Builder reading, long stepsRead) {
    for (; forgotten < stepsRead && !unread.isEmpty(); forgotten++) {
      unreadBytes -= unread.remove().size();
    }
    long bytes = 0;
    for (ByteString step : unread) {
      if (bytes > BYTES_PER_READING) {
        reading.setMoreRecorded(true);
        return;
      }
      bytes += step.size();
      reading.addRecorded(step);
    }
  }
}
