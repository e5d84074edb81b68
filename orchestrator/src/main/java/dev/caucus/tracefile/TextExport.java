package dev.caucus.tracefile;

import dev.caucus.console.Output;
import dev.caucus.trace.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The explained steps of a trace, and how it ended. */
final class TextExport implements TraceReader.Listener<Export> {
  private final StringBuilder text = new StringBuilder();
  private final Explainer explainer = new Explainer(line -> text.append(line).append('\n'));

  @Override
  public void accept(Step step) {
    explainer.accept(step);
  }

  @Override
  public Export finish(@Nullable Ending ending) {
    if (ending != null) {
      text.append(Output.harmless(ending.sentence())).append('\n');
    }
    return Export.of(text, ending, List.of());
  }
}
