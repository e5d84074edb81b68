package dev.caucus.chaos;

import com.google.common.collect.Iterables;
import dev.caucus.console.Json;
import dev.caucus.machine.Values;
import dev.caucus.tracefile.OutputFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What was seen from outside the nodes. One clock timed it all, in nanoseconds from the start. */
public record History(List<Hold> holds, List<Reign> reigns, List<Fault> faults) {
  private static final int VERSION = 1;

  /** A client could rightly act as a holder from one time until the other. */
  public record Hold(
      String lock,
      int permits,
      int slot,
      long fence,
      String node,
      long from,
      long until,
      boolean lost) {}

  /**
   * A node's answers show that it led at some time up to {@code by}, and some from {@code still}.
   */
  public record Reign(String node, long term, long by, long still) {}

  /**
   * A fault, from when it began until it was undone.
   *
   * @param recovered whether every lock was then granted again in time
   */
  public record Fault(String kind, String description, long from, long until, boolean recovered) {}

  /** As JSON Lines. */
  public void save(Path file, long seed) {
    try (Writer out = Files.newBufferedWriter(file)) {
      Json.write(Json.object("format", "caucus-history", "version", VERSION, "seed", seed), out);
      for (Record entry : Iterables.<Record>concat(faults, reigns, holds)) {
        Json.write(line(entry), out.append('\n'));
      }
      out.append('\n');
    } catch (IOException e) {
      throw OutputFiles.cannotWrite(file, e);
    }
  }

  private static Map<String, ?> line(Record entry) {
    Map<String, @Nullable Object> line =
        Json.object("type", entry.getClass().getSimpleName().toLowerCase(Locale.ROOT));
    line.putAll(Values.variables(entry));
    // A fence is past the integers that many JSON readers keep exact.
    line.computeIfPresent("fence", (key, fence) -> fence.toString());
    return line;
  }
}
