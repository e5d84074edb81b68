package dev.caucus.tracefile;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trace in another form, and sentences on what its reader should know. */
public record Export(String text, List<String> warnings) {
  public static final String CUT_SHORT = "The trace has no ending: it was cut short.";

  static Export of(CharSequence text, @Nullable Ending ending, List<String> warnings) {
    List<String> all = new ArrayList<>(warnings);
    if (ending == null) {
      all.add(CUT_SHORT);
    }
    return new Export(text.toString(), all);
  }
}
