package dev.caucus.console;

import java.io.PrintWriter;
import java.util.HexFormat;
import java.util.Map;

/**
 * A command's two streams. Lines and tables appear only without {@code --json}, and JSON only with
 * it, so a command may give both without asking which is wanted.
 */
public final class Output {
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean json;
  private boolean jsonWritten;

  public Output(PrintWriter out, PrintWriter err, boolean json) {
    this.out = out;
    this.err = err;
    this.json = json;
  }

  public boolean isJson() {
    return json;
  }

  /** One line for people. A line break in the text is escaped like any other control character. */
  public void line(String text) {
    if (!json) {
      out.println(harmless(text));
      out.flush();
    }
  }

  public void table(Table table) {
    if (!json) {
      table.lines().forEach(out::println);
      out.flush();
    }
  }

  /** One object on one line; see {@link Json#write}. */
  public synchronized void json(Map<String, ?> object) {
    if (json) {
      Json.write(object, out);
      out.println();
      out.flush();
      jsonWritten = true;
    }
  }

  /** A line on standard error, with or without {@code --json}. */
  public void progress(String text) {
    err.println(harmless(text));
    err.flush();
  }

  /** Says why the command failed, also in JSON unless the command has given its object already. */
  public synchronized void error(String sentence) {
    ("caucus: " + sentence).lines().forEach(this::progress);
    if (!jsonWritten) {
      json(Json.object("ok", false, "error", sentence));
    }
  }

  /** Whether the reader of standard output has gone, as {@code head} does. */
  public boolean isClosed() {
    return out.checkError();
  }

  /** Standard output itself, for a document such as CSV. The caller escapes and flushes. */
  public PrintWriter raw() {
    return out;
  }

  /** Escapes the characters with which a name could move the cursor or reorder a line. */
  public static String harmless(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean changesLayout = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
      if (Character.isISOControl(c) || changesLayout) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }
}
