package dev.caucus.usercode;

import dev.caucus.machine.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import javax.tools.SimpleJavaFileObject;

/** The text of a user's Java file, as the compiler takes it. */
final class SourceFile extends SimpleJavaFileObject {
  private static final int MAX_BYTES = 1 << 20;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final String text;

  private SourceFile(Path file, String text) {
    super(file.toUri(), Kind.SOURCE);
    this.text = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  static SourceFile read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InputException(file + " is over 1 MiB; give a smaller source file.");
      }
      return new SourceFile(
          file, StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (NoSuchFileException e) {
      throw new InputException("There is no file " + file + "; check the path.", e);
    } catch (CharacterCodingException e) {
      throw new InputException(file + " is not UTF-8 text; save it as UTF-8.", e);
    } catch (IOException e) {
      throw new InputException(
          file + " cannot be read; check that it is a file and that you may read it.", e);
    }
  }

  /** The line that holds that character, and under it a line with a caret. */
  String pointAt(int offset) {
    int start = text.lastIndexOf('\n', offset - 1) + 1;
    String line = text.substring(start).lines().findFirst().orElse("");
    return line.replace('\t', ' ') + "\n" + " ".repeat(offset - start) + "^";
  }

  @Override
  public String getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  /** A copy of a file works under any name, without renaming its class. */
  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return !simpleName.endsWith("-info");
  }
}
