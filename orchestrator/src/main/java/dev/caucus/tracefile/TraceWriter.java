package dev.caucus.tracefile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.caucus.machine.InputException;
import dev.caucus.machine.Setup;
import dev.caucus.machine.Values;
import dev.caucus.trace.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Streams a run to a file of JSON Lines: a header, the steps, and an ending. The same steps always
 * give the same bytes. Not safe for several threads.
 */
public final class TraceWriter implements Consumer<Step>, AutoCloseable {
  static final String FORMAT = "caucus-trace";
  static final int VERSION = 1;

  private final Path file;
  private final JsonGenerator json;

  private TraceWriter(Path file, JsonGenerator json) {
    this.file = file;
    this.json = json;
  }

  /**
   * Replaces the file and writes the header.
   *
   * @param origin see {@link Header#origin}
   * @throws InputException here and later, if the file cannot be written
   */
  public static TraceWriter open(Path file, Setup setup, String origin) {
    return open(file, Header.of(setup, origin));
  }

  public static TraceWriter open(Path file, Header header) {
    OutputFiles.requireWritable(file);
    try {
      JsonGenerator json = new JsonFactory().createGenerator(Files.newOutputStream(file));
      TraceWriter writer = new TraceWriter(file, json.setRootValueSeparator(null));
      writer.line(() -> writer.writeHeader(header));
      return writer;
    } catch (IOException e) {
      throw OutputFiles.cannotWrite(file, e);
    }
  }

  /** Refuses a name under which a trace would pass for a page or a sweep. */
  public static Path requireName(Path file) {
    if (file.toString().matches("(?is).*\\.(html?|csv)")) {
      throw new InputException(
          "A trace is JSON Lines, so name it like run.jsonl; `caucus view run.jsonl` then makes a page.");
    }
    return file;
  }

  @Override
  public void accept(Step step) {
    line(() -> writeStep(step));
  }

  /** A trace that is closed without this reads as cut short. */
  public void end(Ending ending) {
    line(() -> writeEnding(ending));
  }

  @Override
  public void close() {
    try {
      json.close();
    } catch (IOException e) {
      throw OutputFiles.cannotWrite(file, e);
    }
  }

  private void line(Fields fields) {
    try {
      json.writeStartObject();
      fields.write();
      json.writeEndObject();
      json.writeRaw('\n');
    } catch (IOException e) {
      throw OutputFiles.cannotWrite(file, e);
    }
  }

  private void writeHeader(Header header) throws IOException {
    field("format", FORMAT);
    field("version", VERSION);
    field("algorithm", header.algorithm());
    optional("origin", header.origin());
    field("shape", header.shape());
    field("nodes", header.nodes());
    optional("helpers", header.helpers());
    optional("links", header.links());
    optional("initiators", header.initiators());
    optional("settings", header.settings());
    optional("messageTypes", header.messageTypes());
    optional("bound", header.bound());
  }

  private void writeStep(Step step) throws IOException {
    field("kind", step.kind().name().toLowerCase(Locale.ROOT));
    optional("node", step.node());
    json.writeNumberField("timeNanos", step.timeNanos());
    if (step.message() != 0) {
      json.writeNumberField("message", step.message());
    }
    optional("detail", step.detail());
    optional("rule", step.rule());
    optional("changes", step.changes());
    if (step.look() != null) {
      writeLook(step.look());
    }
    optional("sent", step.sent());
    optional("notes", step.notes());
  }

  private void writeLook(Step.Look look) throws IOException {
    json.writeObjectFieldStart("look");
    field("state", look.state());
    optional("parent", look.parent());
    optional("tokens", look.tokens() == 0 ? null : look.tokens());
    optional("caption", look.caption());
    json.writeEndObject();
  }

  private void writeEnding(Ending ending) throws IOException {
    field("kind", "end");
    field("ok", ending.problem() == null);
    optional("problem", ending.problem());
    optional("violated", ending.violated());
    optional("leader", ending.leader());
    // A result may be a Map.of, whose order differs from one JVM to the next.
    optional("result", sorted(Values.plain(ending.result())));
  }

  private static @Nullable Object sorted(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> copy = new TreeMap<>();
      map.forEach((key, entry) -> copy.put(String.valueOf(key), sorted(entry)));
      return copy;
    }
    return value instanceof List<?> list ? list.stream().map(TraceWriter::sorted).toList() : value;
  }

  private void optional(String name, @Nullable Object value) throws IOException {
    boolean empty =
        switch (value) {
          case null -> true;
          case String text -> text.isEmpty();
          case List<?> list -> list.isEmpty();
          case Map<?, ?> map -> map.isEmpty();
          default -> false;
        };
    if (!empty) {
      field(name, value);
    }
  }

  private void field(String name, @Nullable Object value) throws IOException {
    json.writeFieldName(name);
    write(value);
  }

  private void write(@Nullable Object value) throws IOException {
    switch (value) {
      case null -> json.writeNull();
      case String text -> json.writeString(text);
      case Long number -> json.writeNumber(number);
      case Boolean flag -> json.writeBoolean(flag);
      case Double number when Values.number(number) instanceof Double -> json.writeNumber(number);
      case List<?> list -> {
        json.writeStartArray();
        for (Object item : list) {
          write(item);
        }
        json.writeEndArray();
      }
      case Map<?, ?> map -> {
        json.writeStartObject();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          field(String.valueOf(entry.getKey()), entry.getValue());
        }
        json.writeEndObject();
      }
      default -> write(Values.plain(value));
    }
  }

  private interface Fields {
    void write() throws IOException;
  }
}
