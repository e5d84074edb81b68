package dev.caucus.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * A command's words, byte for byte, in the form that the runner reads. The JVM garbles bytes that
 * its locale cannot decode, and the job would then act on other files than it was told to.
 */
final class CommandWords {
  static final Charset OF_ARGUMENTS = Charset.forName(System.getProperty("sun.jnu.encoding"));

  private CommandWords() {}

  /** The command is what this JVM's own arguments end with, unless it was run from Java. */
  static List<String> escaped(List<String> command) throws IOException {
    String[] own = Files.readString(Path.of("/proc/self/cmdline"), ISO_8859_1).split("\0", -1);
    int first = own.length - 1 - command.size();
    List<String> words = new ArrayList<>();
    for (int i = 0; i < command.size(); i++) {
      byte[] raw = first < 0 ? new byte[0] : own[first + i].getBytes(ISO_8859_1);
      boolean isSameWord = new String(raw, OF_ARGUMENTS).equals(command.get(i));
      words.add(escaped(isSameWord ? raw : command.get(i).getBytes(OF_ARGUMENTS)));
    }
    return words;
  }

  private static String escaped(byte[] word) {
    StringBuilder text = new StringBuilder(word.length);
    for (byte b : word) {
      if (b < 0 || b == '\\') {
        text.append("\\x").append(HexFormat.of().toHexDigits(b));
      } else {
        text.append((char) b);
      }
    }
    return text.toString();
  }
}
