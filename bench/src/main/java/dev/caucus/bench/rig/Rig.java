package dev.caucus.bench.rig;

import com.google.common.base.Joiner;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One case's folder, processes and results. Closing it, or the JVM's end, kills the processes. */
public final class Rig implements AutoCloseable {
  public static final String LOOPBACK = "127.0.0.1";
  public static final Path INSTALLATION = Path.of("orchestrator/target/caucus").toAbsolutePath();

  private static final Path RESULTS = Path.of("bench/target/results.tsv");
  private static final Path WORK = Path.of("bench/target/work").toAbsolutePath();
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  // Below the ports of `caucus up`, and of outgoing connections.
  private static final int FIRST_PORT = 8_200;
  private static final int PORTS_PER_MEMBER = 3;
  private static final int BLOCKS = 590;
  private static final AtomicInteger NEXT_BLOCK = new AtomicInteger(new Random().nextInt(BLOCKS));

  private final String name;
  private final boolean quick;
  private final Path folder;
  private final AtomicInteger serial = new AtomicInteger();
  private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();

  public Rig(String name, boolean quick) throws IOException {
    this.name = name;
    this.quick = quick;
    folder = WORK.resolve(name);
    if (Files.exists(folder)) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    Files.createDirectories(folder);
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    caucus("--prepare").run();
    caucus("credentials", credentials()).run();
  }

  /** The first value in a full run, and the second in a quick one. */
  public int scaled(int full, int brief) {
    return quick ? brief : full;
  }

  public Path credentials() {
    return folder.resolve("credentials");
  }

  /** A path that nothing else has. */
  public Path path(String kind) {
    return folder.resolve(kind + "-" + serial.incrementAndGet());
  }

  /** The first of three free ports in a row, for each member. */
  public List<Integer> ports(int members) {
    return Stream.generate(
            () -> FIRST_PORT + NEXT_BLOCK.getAndIncrement() % BLOCKS * PORTS_PER_MEMBER)
        .limit(BLOCKS)
        .filter(first -> IntStream.range(first, first + PORTS_PER_MEMBER).allMatch(Rig::isFree))
        .limit(members)
        .toList();
  }

  private static boolean isFree(int port) {
    try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return probe.isBound();
    } catch (IOException e) {
      return false;
    }
  }

  public static String address(int port) {
    return LOOPBACK + ":" + port;
  }

  public Child program(Object... words) {
    return own(new Child(path("log"))).with(words);
  }

  public Child caucus(Object... words) {
    return program(INSTALLATION.resolve("bin/caucus"))
        .env("CAUCUS_HOME", folder.resolve("home"))
        .env("CAUCUS_CACHE", WORK.resolveSibling("cache"))
        .env("CAUCUS_ENDPOINTS", "")
        .env("CAUCUS_CREDENTIALS", "")
        .with(words);
  }

  public Child java(Class<?> main, String... flags) {
    return program(jdkTool("java"), "--enable-native-access=ALL-UNNAMED")
        .with("-XX:+IgnoreUnrecognizedVMOptions", "--sun-misc-unsafe-memory-access=allow")
        .with("-cp", System.getProperty("java.class.path"))
        .with((Object[]) flags)
        .with(main.getName());
  }

  public static Path jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name);
  }

  public <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }

  /** Prints a figure, and adds it to the file at once, so that a later failure loses nothing. */
  public synchronized void report(String what, String subject, Object figure) {
    System.out.printf("%-58s %-30s %s%n", what, subject, figure);
    String mode = quick ? "quick" : "full";
    String row = Joiner.on('\t').join(Instant.now(), mode, name, what, subject, figure) + "\n";
    try {
      Files.writeString(RESULTS, row, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Polls. Lines bear the time at which they were read, so the interval costs no precision. */
  public static <T> T await(Object what, Supplier<Optional<T>> attempt) {
    long begun = System.nanoTime();
    while (System.nanoTime() - begun < PATIENCE.toNanos()) {
      Optional<T> result = attempt.get();
      if (result.isPresent()) {
        return result.get();
      }
      sleepMillis(10);
    }
    throw new IllegalStateException("Waited in vain for " + what + "; the logs are in " + WORK);
  }

  public static void sleepMillis(long millis) {
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(millis));
  }

  /** Stops all that has been started so far. The rig can be used again. */
  @Override
  public void close() {
    for (AutoCloseable resource = started.poll(); resource != null; resource = started.poll()) {
      try {
        resource.close();
      } catch (Exception e) {
        System.err.println("Cannot stop " + resource + ": " + e);
      }
    }
  }
}
