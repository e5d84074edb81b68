package dev.caucus.tracefile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.caucus.console.Output;
import dev.caucus.machine.InputException;
import dev.caucus.trace.Step;
import dev.caucus.tracefile.Fields.Malformed;
import java.io.CharConversionException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Streams the steps out of a trace file. A file that stops in mid-line is read up to that line. */
public final class TraceReader {
  public static final long MAX_BYTES = 512L << 20;

  private static final ObjectReader JSON =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(200).build())
                  .build())
          .readerFor(Object.class)
          .with(DeserializationFeature.USE_LONG_FOR_INTS);

  private final Path file;
  private final EndWatch input;
  private final JsonParser parser;
  private final LineDecoder decoder = new LineDecoder();
  private int lineNumber = 1;

  /** What is made of a trace. It gets the steps in their order. */
  public interface Listener<T> extends Consumer<Step> {
    /** Gives the product. The ending is null if the trace was cut short. */
    T finish(@Nullable Ending ending);
  }

  private TraceReader(Path file, InputStream bytes) throws IOException {
    this.file = file;
    this.input = new EndWatch(bytes);
    this.parser = JSON.createParser(input);
  }

  /**
   * Reads the whole file into the listener that is made for its header.
   *
   * @throws InputException if the file cannot be read, is too large or is not a sound trace
   */
  public static <T> T read(Path file, Function<Header, Listener<T>> listeners) {
    InputFiles.requireReadable(file, MAX_BYTES, "trace a smaller run");
    try (InputStream bytes = Files.newInputStream(file)) {
      return new TraceReader(file, bytes).readAll(listeners);
    } catch (CharConversionException e) {
      throw notATrace(file);
    } catch (IOException e) {
      throw InputFiles.cannotRead(file, e);
    }
  }

  private <T> T readAll(Function<Header, Listener<T>> listeners) throws IOException {
    try {
      Listener<T> listener = listeners.apply(decoder.header(firstLine()));
      for (Fields line = nextLine(); line != null; line = nextLine()) {
        if (line.text("kind").equals("end")) {
          Ending ending = LineDecoder.ending(line);
          if (nextLine() != null) {
            throw new Malformed("more follows the ending, but a file holds only one run");
          }
          return listener.finish(ending);
        }
        listener.accept(decoder.step(line));
      }
      return listener.finish(null);
    } catch (Malformed e) {
      throw new InputException(
          Output.harmless(
              "%s, line %s: %s. Correct that line, or record the run again."
                  .formatted(file, lineNumber, e.getMessage())),
          e);
    }
  }

  private Fields firstLine() throws IOException {
    Fields line;
    try {
      line = nextLine();
    } catch (Malformed e) {
      throw parser.getParsingContext().inObject() ? e : notATrace(file);
    }
    if (line == null || !TraceWriter.FORMAT.equals(line.values().get("format"))) {
      throw notATrace(file);
    }
    if (line.whole("version") != TraceWriter.VERSION) {
      throw new InputException(
          "%s is a trace of version %s, and this Caucus reads version %s; use the Caucus that wrote it."
              .formatted(file, line.whole("version"), TraceWriter.VERSION));
    }
    return line;
  }

  private @Nullable Fields nextLine() throws IOException {
    try {
      if (parser.nextToken() == null) {
        return null;
      }
      lineNumber = parser.currentTokenLocation().getLineNr();
      return Fields.of(JSON.readValue(parser), "each line");
    } catch (JsonProcessingException e) {
      if (input.exhausted) {
        return null;
      }
      if (parser.getParsingContext().inRoot()) {
        lineNumber = parser.currentLocation().getLineNr();
      }
      throw new Malformed("the JSON is broken (" + e.getOriginalMessage() + ")");
    }
  }

  private static InputException notATrace(Path file) {
    return new InputException(
        file + " does not begin with the header of a trace; record one with --trace FILE.");
  }

  /** Tells a line that was cut off, where the parser asked for more, from one that is wrong. */
  private static final class EndWatch extends FilterInputStream {
    boolean exhausted;

    EndWatch(InputStream bytes) {
      super(bytes);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      exhausted |= count < 0;
      return count;
    }
  }
}
