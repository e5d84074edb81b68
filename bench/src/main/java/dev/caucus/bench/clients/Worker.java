package dev.caucus.bench.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.caucus.client.EmbeddedNode;
import dev.caucus.client.LockClient;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Scanner;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** A client process. It does what its {@link Contender} writes to it, one line at a time. */
public final class Worker {
  private final Client client;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private Client.@Nullable Held held;

  private Worker(Client client) {
    this.client = client;
  }

  /** The arguments are the library, an address, and that library's own. */
  public static void main(String[] arguments) {
    try (Client client = connect(arguments);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      System.out.println("connected " + client.timeoutMillis());
      Worker worker = new Worker(client);
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        worker.obey(new Scanner(line));
      }
    } catch (Exception e) {
      System.err.println(Throwables.getStackTraceAsString(e));
    }
    System.exit(1);
  }

  private static Client connect(String[] words) throws InterruptedException {
    String address = words[1];
    return switch (words[0]) {
      case "caucus" -> new CaucusClient(LockClient.pinned(List.of(address), Path.of(words[2])));
      case "embedded" ->
          new CaucusClient(
              EmbeddedNode.start(address, Path.of(words[3]), Path.of(words[2])).client());
      case "curator" -> new CuratorClient(address, Integer.parseInt(words[2]));
      case "etcd" -> new EtcdClient(address, Long.parseLong(words[2]));
      default -> throw new IllegalArgumentException(words[0]);
    };
  }

  private void obey(Scanner words) throws Exception {
    switch (words.next()) {
      case "take" -> {
        held = client.acquire(words.next(), Workload.MUTEX);
        say("granted", System.nanoTime());
        held.onLoss(() -> say("lost", System.nanoTime()));
      }
      case "release" -> {
        long begun = System.nanoTime();
        Objects.requireNonNull(held).release();
        // Printing wakes the harness, which would compete with the hand-over for a core.
        Thread.sleep(10);
        say("released", begun);
      }
      case "load" -> {
        Workload load =
            new Workload(1, words.nextInt(), words.nextInt(), words.nextInt(), words.nextInt());
        run(load, words.nextLong(), words.nextLong(), Path.of(words.nextLine().strip()));
      }
      default -> throw new IllegalArgumentException(words.toString());
    }
  }

  private static void say(String event, long nanos) {
    System.out.println(event + " " + nanos);
  }

  /** Only the grants between the two times count. */
  private void run(Workload load, long fromNanos, long untilNanos, Path shared) throws Exception {
    Occupancy occupancy = new Occupancy(shared, load.names());
    Histogram waits = new ConcurrentHistogram(1, Duration.ofMinutes(10).toNanos(), 2);
    String prefix = "lock-" + load.permits() + "-";
    Callable<Boolean> cycles =
        () -> {
          for (long asked = System.nanoTime(); asked < untilNanos; asked = System.nanoTime()) {
            int lock = ThreadLocalRandom.current().nextInt(load.names());
            Client.Held permit = client.acquire(prefix + lock, load.permits());
            occupancy.enter(lock);
            long granted = System.nanoTime();
            if (granted >= fromNanos && granted < untilNanos) {
              waits.recordValue(granted - asked);
            }
            hold(granted + load.holdMicros() * 1000L);
            occupancy.leave(lock);
            permit.release();
          }
          return true;
        };
    for (Future<Boolean> thread : threads.invokeAll(Collections.nCopies(load.threads(), cycles))) {
      thread.get();
    }
    ByteBuffer bytes = ByteBuffer.allocate(waits.getNeededByteBufferCapacity());
    int length = waits.encodeIntoCompressedByteBuffer(bytes);
    byte[] packed = Arrays.copyOf(bytes.array(), length);
    System.out.println(
        "done " + occupancy.most() + " " + Base64.getEncoder().encodeToString(packed));
  }

  private static void hold(long untilNanos) {
    for (long left; (left = untilNanos - System.nanoTime()) > 0; ) {
      LockSupport.parkNanos(left);
    }
  }
}
