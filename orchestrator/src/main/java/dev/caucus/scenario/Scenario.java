package dev.caucus.scenario;

import dev.caucus.machine.InputException;
import dev.caucus.machine.Setup;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A scenario whose algorithms, networks, names and message types have all been found. */
public record Scenario(List<Run> runs) {
  private static final int MAX_BYTES = 1 << 20;

  /**
   * One {@code run} statement and those that belong to it.
   *
   * @param classes those of a user's algorithm, for live nodes to load
   * @param seed empty for the schedule that delivers the oldest message first
   */
  public record Run(Setup setup, Map<String, byte[]> classes, OptionalLong seed, List<Line> lines) {
    public Run withSeed(long other) {
      return new Run(setup, classes, OptionalLong.of(other), lines);
    }

    <T> Stream<T> statements(Class<T> type) {
      return lines.stream().map(Line::statement).filter(type::isInstance).map(type::cast);
    }
  }

  /** A statement, where it stands, and how it was written. */
  public record Line(Path file, int number, String text, Statement statement) {
    String place() {
      return placeOf(file, number);
    }
  }

  /** Throws {@link InputException}, with the line, for the first thing that is wrong. */
  public static Scenario read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InputException(file + " is past the limit of 1 MiB for a scenario; split it.");
      }
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return parse(file, text);
    } catch (NoSuchFileException e) {
      throw new InputException("There is no file " + file + "; check the path.", e);
    } catch (CharacterCodingException e) {
      throw new InputException(file + " is not UTF-8 text; save it as UTF-8.", e);
    } catch (IOException e) {
      throw new InputException(
          file + " cannot be read; check that it is a file and that you may read it.", e);
    }
  }

  /** The file names the text in errors, and its folder is where the paths in the text begin. */
  public static Scenario parse(Path file, String text) {
    return new ScenarioParser(file).parse(text.replace("\uFEFF", "").replace('\u00A0', ' '));
  }

  static String placeOf(Path file, int line) {
    return file + ", line " + line;
  }
}
