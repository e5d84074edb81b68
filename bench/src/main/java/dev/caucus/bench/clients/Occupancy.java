package dev.caucus.bench.clients;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.LongAccumulator;

/** Counts each lock's holders in memory that the client processes share, apart from any system. */
final class Occupancy {
  private static final VarHandle INT =
      MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());

  private final ByteBuffer holders;
  private final LongAccumulator most = new LongAccumulator(Math::max, 0);

  Occupancy(Path file, int locks) throws IOException {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      holders =
          open.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, (long) locks * Integer.BYTES);
    }
  }

  void enter(int lock) {
    most.accumulate(add(lock, 1) + 1);
  }

  void leave(int lock) {
    add(lock, -1);
  }

  /** The most holders of one lock, in all processes, that this one has been among. */
  long most() {
    return most.get();
  }

  private int add(int lock, int change) {
    return (int) INT.getAndAdd(holders, lock * Integer.BYTES, change);
  }
}
