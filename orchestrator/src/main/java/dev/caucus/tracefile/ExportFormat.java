package dev.caucus.tracefile;

import dev.caucus.tracefile.TraceReader.Listener;
import java.nio.file.Path;

/** The forms that a trace can be turned into. */
public enum ExportFormat {
  SHIVIZ,
  MERMAID,
  /** What {@code --explain} prints. */
  TEXT;

  public Export export(Path trace) {
    return TraceReader.read(trace, this::listener);
  }

  private Listener<Export> listener(Header header) {
    return switch (this) {
      case SHIVIZ -> new ShivizExport(header);
      case MERMAID -> new MermaidExport(header);
      case TEXT -> new TextExport();
    };
  }
}
