package dev.caucus.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Joiner;
import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.BufferedReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A process that can be started again after it was killed. Times are those of {@link
 * System#nanoTime}, which all processes of a Linux host share.
 */
public final class Child implements AutoCloseable {
  /** One line of output, and when it was read. */
  public record Line(long nanos, String text) {
    public String word(int position) {
      return Splitter.on(' ').splitToList(text).get(position);
    }

    public long number(int position) {
      return Long.parseLong(word(position));
    }
  }

  private final ProcessBuilder builder = new ProcessBuilder().redirectErrorStream(true);
  private final Path log;
  private final List<Line> lines = new ArrayList<>();
  private @Nullable Process process;
  private @Nullable Thread reader;
  private long startedNanos;

  Child(Path log) {
    this.log = log;
  }

  public Child with(Object... words) {
    Stream.of(words).map(String::valueOf).forEach(builder.command()::add);
    return this;
  }

  public Child env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  public Child start() {
    startedNanos = System.nanoTime();
    try {
      Process fresh = builder.start();
      process = fresh;
      reader = Thread.ofPlatform().daemon().start(() -> read(fresh));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  private void read(Process source) {
    try (BufferedReader in = source.inputReader(UTF_8);
        PrintWriter copy = new PrintWriter(new FileWriter(log.toFile(), UTF_8, true), true)) {
      for (String text = in.readLine(); text != null; text = in.readLine()) {
        add(new Line(System.nanoTime(), text));
        copy.println(text);
      }
    } catch (IOException e) {
      add(new Line(System.nanoTime(), e.toString()));
    }
  }

  private synchronized void add(Line line) {
    lines.add(line);
  }

  /** Runs it to a successful end, and gives the time that took. */
  public long run() {
    Process running = start().process();
    boolean ended = running.onExit().completeOnTimeout(null, 10, TimeUnit.MINUTES).join() != null;
    long nanos = System.nanoTime() - startedNanos;
    Preconditions.checkState(ended && running.exitValue() == 0, "%s failed", this);
    Uninterruptibles.joinUninterruptibly(Objects.requireNonNull(reader));
    return nanos;
  }

  /** Runs it, and gives the object that it printed. */
  public JsonNode json() throws IOException {
    with("--json").run();
    String output =
        lines("", startedNanos).stream().map(Line::text).collect(Collectors.joining("\n"));
    return new ObjectMapper().readTree(output.substring(output.indexOf('{')));
  }

  /** The lines since then in which the regular expression is found, oldest first. */
  public synchronized List<Line> lines(String regex, long sinceNanos) {
    Pattern pattern = Pattern.compile(regex);
    return lines.reversed().stream()
        .takeWhile(line -> line.nanos() - sinceNanos >= 0)
        .filter(line -> pattern.matcher(line.text()).find())
        .toList()
        .reversed();
  }

  public Line await(String regex, long sinceNanos) {
    return Rig.await(
        regex + " from " + this,
        () -> {
          boolean open = Objects.requireNonNull(reader).isAlive();
          Optional<Line> line = lines(regex, sinceNanos).stream().findFirst();
          Preconditions.checkState(open || line.isPresent(), "%s has ended", this);
          return line;
        });
  }

  /** Waits for a line of its present life. */
  public Line await(String regex) {
    return await(regex, startedNanos);
  }

  public long startedNanos() {
    return startedNanos;
  }

  /** Writes a line to its input, and gives the time just before. */
  public long tell(Object... words) {
    long now = System.nanoTime();
    try {
      process().outputWriter(UTF_8).append(Joiner.on(' ').join(words)).append('\n').flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return now;
  }

  public ProcessHandle handle() {
    return process().toHandle();
  }

  private Process process() {
    return Objects.requireNonNull(process);
  }

  @Override
  public void close() {
    if (process != null && process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      handle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }
  }

  @Override
  public String toString() {
    return "the process whose log is " + log;
  }
}
